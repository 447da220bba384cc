import { wayOf } from './actions';
import type { Action, Reading } from './actions';

const DEAD_ZONE = 0.3;

/** By index in the standard mapping. */
const BUTTON_ACTIONS: Readonly<Record<number, Action>> = {
  0: 'strike',
  1: 'skill3',
  2: 'skill1',
  3: 'skill2',
  4: 'previous',
  5: 'next',
  7: 'strike',
  12: 'choice2',
  14: 'choice1',
  15: 'choice3',
};

export interface Pad {
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly pressed: boolean }[];
}

export function readPad({ axes: [x = 0, y = 0], buttons }: Pad): Reading {
  const actions = buttons.flatMap(({ pressed }, index) => (pressed ? (BUTTON_ACTIONS[index] ?? []) : []));
  return { way: wayOf(x, y, DEAD_ZONE), actions };
}

/** Browsers offer none to a page that is not served securely. */
export function readGamepads(): Reading[] {
  const pads = 'getGamepads' in navigator ? navigator.getGamepads() : [];
  return pads.flatMap((pad) => (pad?.mapping === 'standard' ? readPad(pad) : []));
}
