/** The viewer's keyboard. */
import { later } from '../texts';
import type { Screening } from './screening';

/** Seconds. */
const SKIP = 5;
const SPRINT = 3;

type Action = (screening: Screening) => void;

/** By where they are on the keyboard, as the camera's are. Holding one repeats it. */
const REPEATING: Partial<Record<string, Action>> = {
  ArrowLeft: ({ playhead }) => playhead.skip(-SKIP),
  ArrowRight: ({ playhead }) => playhead.skip(SKIP),
  Comma: ({ playhead }) => playhead.step(-1),
  Period: ({ playhead }) => playhead.step(1),
};

const SINGLE: Partial<Record<string, Action>> = {
  Space: ({ playhead }) => playhead.toggle(),
  ArrowUp: ({ playhead }) => playhead.shiftSpeed(1),
  ArrowDown: ({ playhead }) => playhead.shiftSpeed(-1),
  Home: ({ playhead }) => playhead.seek(playhead.range.value[0]),
  End: ({ playhead }) => playhead.seek(playhead.range.value[1]),
  KeyR: ({ playhead }) => playhead.reverse(),
  KeyN: (screening) => screening.shiftMoment(1),
  KeyP: (screening) => screening.shiftMoment(-1),
  BracketRight: (screening) => screening.shiftSeat(1),
  BracketLeft: (screening) => screening.shiftSeat(-1),
  Digit1: (screening) => screening.useCamera('own'),
  Digit2: (screening) => screening.useCamera('follow'),
  Digit3: (screening) => screening.useCamera('free'),
  KeyG: ({ ghosts }) => (ghosts.value = !ghosts.value),
  KeyH: ({ hud }) => (hud.value = !hud.value),
};

export const LEGEND = {
  keyboard: [
    [later('Space'), later('Play or pause')],
    ['← →', later('Skip 5 seconds')],
    [', .', later('One tick back or on')],
    ['↑ ↓ R', later('Faster, slower, reverse')],
    ['P N', later('Previous or next highlight')],
    ['1 2 3', later('Own, following or free camera')],
    ['[ ]', later('Previous or next player')],
    ['G H', later('Ghosts, HUD')],
    [later('Drag, wheel'), later('Turn or pan, and go nearer')],
    ['W A S D Q E', later('Fly the camera; Shift is faster')],
  ],
  touch: [
    [later('Drag'), later('Turn or pan the camera')],
    [later('Pinch'), later('Go nearer or further')],
    [later('Two fingers'), later('Slide the free camera')],
  ],
} as const;

export function listenToKeys(screening: Screening, signal: AbortSignal): void {
  const held = new Set<string>();
  const fly = (sprinting: boolean): void => {
    const axis = (plus: string, minus: string): number => {
      return (Number(held.has(plus)) - Number(held.has(minus))) * (sprinting ? SPRINT : 1);
    };
    screening.flight = [axis('KeyD', 'KeyA'), axis('KeyW', 'KeyS'), axis('KeyE', 'KeyQ')];
  };
  const press = (event: KeyboardEvent): void => {
    // A view may have a use of its own for it, but here it moves the focus.
    if (event.code === 'Tab') event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
    held.add(event.code);
    fly(event.shiftKey);
    const action = REPEATING[event.code] ?? SINGLE[event.code];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || event.code in REPEATING) action(screening);
  };
  const release = (event: KeyboardEvent): void => {
    held.delete(event.code);
    fly(event.shiftKey);
  };
  const releaseAll = (): void => {
    held.clear();
    fly(false);
  };
  addEventListener('keydown', press, { signal, capture: true });
  addEventListener('keyup', release, { signal, capture: true });
  addEventListener('blur', releaseAll, { signal });
}

function belongsToTarget({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog')) return true;
  if (target.matches('select')) return /^(Space|Arrow(Up|Down))$/.test(code);
  return code === 'Space' && target.matches('button');
}
