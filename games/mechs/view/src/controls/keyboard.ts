import type { Action, Reading } from './actions';
import { Buttons } from './buttons';

const ACTION_KEYS: Readonly<Record<string, Action>> = {
  Space: 'fire',
  KeyR: 'reload',
  KeyM: 'mute',
  Tab: 'scoreboard',
  Digit1: 'slot1',
  Digit2: 'slot2',
  Digit3: 'slot3',
  Digit4: 'slot4',
};
const AXIS_KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
/** A key is all or nothing, so it turns more slowly than a stick at full tilt. */
const KEY_TURN = 0.55;

/** Keys go by their place (`KeyboardEvent.code`), so every layout has the same grip. */
export function readKeys(codes: ReadonlySet<string>): Reading {
  const axis = (plus: string, minus: string): number => Number(codes.has(plus)) - Number(codes.has(minus));
  return {
    forward: axis('KeyW', 'KeyS'),
    strafe: axis('KeyD', 'KeyA'),
    turn: axis('ArrowLeft', 'ArrowRight') * KEY_TURN,
    tilt: axis('ArrowUp', 'ArrowDown') * KEY_TURN,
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

  constructor(signal: AbortSignal) {
    const press = (event: KeyboardEvent): void => {
      // Shift+Tab is left alone, so that the page's own buttons stay within a keyboard's reach.
      if (isForPage(event) || (event.code === 'Tab' && event.shiftKey)) return;
      if (!(event.code in ACTION_KEYS) && !AXIS_KEYS.includes(event.code)) return;
      event.preventDefault();
      this.keys.press(event.code);
    };
    const release = (event: KeyboardEvent): void => {
      this.keys.release(event.code);
    };
    window.addEventListener('keydown', press, { signal });
    window.addEventListener('keyup', release, { signal });
  }

  read(): Reading {
    return readKeys(this.keys.poll());
  }

  releaseAll(): void {
    this.keys.releaseAll();
  }
}
