import { IDLE } from './actions';
import type { Action, Reading } from './actions';
import type { Aim } from './aim';
import { Buttons } from './buttons';
import { TurnKeys } from './turn-keys';

const ACTION_KEYS: Readonly<Record<string, Action>> = {
  Space: 'fire',
  KeyQ: 'ability1',
  KeyE: 'ability2',
  KeyR: 'reload',
  KeyM: 'mute',
  Tab: 'scoreboard',
  Digit1: 'slot1',
  Digit2: 'slot2',
  Digit3: 'slot3',
};
const AXIS_KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
const TILT_SHARE = 0.4;

/** Keys go by their place (`KeyboardEvent.code`), so every layout has the same grip. */
export function readKeys(codes: ReadonlySet<string>): Reading {
  const axis = (plus: string, minus: string): number => Number(codes.has(plus)) - Number(codes.has(minus));
  return {
    ...IDLE,
    forward: axis('KeyW', 'KeyS'),
    strafe: axis('KeyD', 'KeyA'),
    actions: new Set([...codes].flatMap((code) => ACTION_KEYS[code] ?? [])),
  };
}

/** Whether the key belongs to the page: typing, a dialog over the battle, or a shortcut of the browser. */
function isForPage(event: KeyboardEvent): boolean {
  const typing = event.target instanceof Element && event.target.closest('input, textarea, select, dialog') !== null;
  return typing || event.ctrlKey || event.metaKey || event.altKey;
}

export class Keyboard {
  private readonly keys = new Buttons<string>();
  private readonly turn = new TurnKeys('ArrowLeft', 'ArrowRight');
  private readonly tilt = new TurnKeys('ArrowUp', 'ArrowDown');

  constructor(
    private readonly aim: Aim,
    signal: AbortSignal,
  ) {
    const press = (event: KeyboardEvent): void => {
      // Shift+Tab is left alone, so that the page's own buttons stay within a keyboard's reach.
      if (isForPage(event) || (event.code === 'Tab' && event.shiftKey)) return;
      if (!(event.code in ACTION_KEYS) && !AXIS_KEYS.includes(event.code)) return;
      event.preventDefault();
      this.keys.press(event.code);
      for (const axis of [this.turn, this.tilt]) axis.press(event.code, event.timeStamp);
    };
    const release = (event: KeyboardEvent): void => {
      this.keys.release(event.code);
      for (const axis of [this.turn, this.tilt]) axis.release(event.code, event.timeStamp);
    };
    window.addEventListener('keydown', press, { signal });
    window.addEventListener('keyup', release, { signal });
  }

  read(now: number): Reading {
    this.aim.turn(this.turn.take(now), this.tilt.take(now) * TILT_SHARE);
    return readKeys(this.keys.poll());
  }

  releaseAll(): void {
    for (const keys of [this.keys, this.turn, this.tilt]) keys.releaseAll();
  }
}
