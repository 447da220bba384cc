// The keyboard, and buttons for a touch screen.

const KEYS = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  jump: ['KeyW', 'ArrowUp', 'Space'],
  dive: ['KeyS', 'ArrowDown'],
};

/**
 * Listens to the keys, and to each element in `root` that has a `data-control`.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @returns {() => import('./schema.js').Input}
 */
export function listen(root, signal) {
  /** What each key and each finger holds. @type {Map<string | number, string | undefined>} */
  const held = new Map();
  /** @type {(target: EventTarget | null, selector: string) => HTMLElement | null} */
  const within = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

  /** @param {KeyboardEvent} event */
  const press = ({ code, target }) => {
    if (within(target, 'dialog')) return;
    held.set(code, Object.entries(KEYS).find(([, codes]) => codes.includes(code))?.[0]);
  };
  /** A finger may slide from one button to the next. @param {PointerEvent} event */
  const point = ({ pointerId, buttons, x, y }) => {
    if (buttons) held.set(pointerId, within(document.elementFromPoint(x, y), '[data-control]')?.dataset.control);
    else held.delete(pointerId);
  };
  addEventListener('keydown', press, { signal });
  addEventListener('keyup', ({ code }) => held.delete(code), { signal });
  addEventListener('blur', () => held.clear(), { signal });
  for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])) {
    root.addEventListener(type, point, { signal });
  }

  return () => {
    const controls = new Set(held.values());
    const run = Number(controls.has('right')) - Number(controls.has('left'));
    return { run, jump: controls.has('jump'), dive: controls.has('dive') };
  };
}
