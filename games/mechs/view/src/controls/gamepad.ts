import { combine } from './actions';
import type { Action, Reading } from './actions';

const DEAD_ZONE = 0.16;

/** By index in the standard mapping. */
const BUTTON_ACTIONS: Readonly<Record<number, Action>> = {
  0: 'ability1',
  1: 'ability2',
  2: 'reload',
  4: 'slot2',
  5: 'slot3',
  6: 'slot1',
  7: 'fire',
  8: 'scoreboard',
  12: 'slot2',
  14: 'slot1',
  15: 'slot3',
};

export interface Pad {
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly pressed: boolean }[];
}

/** A stick without its drift at rest. A `power` above 1 makes small movements finer. */
function shaped(x: number, y: number, power: number): readonly [number, number] {
  const reach = Math.hypot(x, y);
  if (reach <= DEAD_ZONE) return [0, 0];
  const scale = Math.min(1, (reach - DEAD_ZONE) / (1 - DEAD_ZONE)) ** power / reach;
  return [x * scale, y * scale];
}

export function readPad({ axes, buttons }: Pad): Reading {
  const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = axes;
  const [strafe, forward] = shaped(leftX, -leftY, 1);
  const [turn, tilt] = shaped(-rightX, -rightY, 2);
  const actions = buttons.flatMap((button, index) => (button.pressed ? (BUTTON_ACTIONS[index] ?? []) : []));
  return { forward, strafe, turn, tilt, actions: new Set(actions) };
}

/** Every connected gamepad. Browsers offer none to a page that is not served securely. */
export function readGamepads(): Reading {
  const pads = 'getGamepads' in navigator ? navigator.getGamepads() : [];
  return combine(pads.flatMap((pad) => (pad?.mapping === 'standard' ? readPad(pad) : [])));
}
