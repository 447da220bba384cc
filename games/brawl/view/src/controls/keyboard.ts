import { wayOf } from './actions';
import type { Action, Reading } from './actions';

const ACTION_KEYS: Readonly<Record<string, Action>> = {
  Space: 'strike',
  KeyQ: 'skill1',
  KeyE: 'skill2',
  KeyR: 'skill3',
  KeyJ: 'skill1',
  KeyK: 'skill2',
  KeyL: 'skill3',
  Digit1: 'choice1',
  Digit2: 'choice2',
  Digit3: 'choice3',
  KeyA: 'previous',
  KeyD: 'next',
  ArrowLeft: 'previous',
  ArrowRight: 'next',
  KeyM: 'mute',
};
const [LEFT, RIGHT] = [['KeyA', 'ArrowLeft'], ['KeyD', 'ArrowRight']];
const [UP, DOWN] = [['KeyW', 'ArrowUp'], ['KeyS', 'ArrowDown']];

/** Keys go by their place (`KeyboardEvent.code`), so every layout has the same grip. */
export function readKeys(codes: readonly string[]): Reading {
  const held = (keys: readonly string[]): number => Number(keys.some((key) => codes.includes(key)));
  return {
    way: wayOf(held(RIGHT) - held(LEFT), held(DOWN) - held(UP), 0),
    actions: codes.flatMap((code) => ACTION_KEYS[code] ?? []),
  };
}

export class Keyboard {
  private readonly held = new Set<string>();
  /** Pressed since the last reading, so that the shortest tap counts. */
  private readonly tapped: string[] = [];

  constructor(signal: AbortSignal) {
    addEventListener('keydown', this.press.bind(this), { signal });
    addEventListener('keyup', ({ code }) => this.held.delete(code), { signal });
    addEventListener('blur', () => this.held.clear(), { signal });
  }

  read(): Reading {
    return readKeys([...this.held, ...this.tapped.splice(0)]);
  }

  private press(event: KeyboardEvent): void {
    const { code, target, ctrlKey, metaKey, altKey } = event;
    const isForPage = target instanceof Element && target.closest('input, select, dialog') !== null;
    if (isForPage || ctrlKey || metaKey || altKey || !(code in ACTION_KEYS || [...UP, ...DOWN].includes(code))) return;
    event.preventDefault();
    this.held.add(code);
    this.tapped.push(code);
  }
}
