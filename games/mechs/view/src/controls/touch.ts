import { ACTIONS, IDLE } from './actions';
import type { Action, Reading } from './actions';
import type { Aim } from './aim';
import { Buttons } from './buttons';

const STICK_REACH = 48;
const STICK_DEAD_ZONE = 6;
const RADIANS_A_PIXEL = 0.0048;
/** A finger that lands in this share of the width, from the left, is the stick. */
const STICK_SIDE = 0.42;

/** The walk that a finger asks for, so many pixels right of and below where it landed. */
export function readStick(right: number, down: number): Pick<Reading, 'forward' | 'strafe'> {
  const reach = Math.hypot(right, down);
  if (reach < STICK_DEAD_ZONE) return { forward: 0, strafe: 0 };
  const scale = Math.max(reach, STICK_REACH);
  return { forward: -down / scale, strafe: right / scale };
}

interface Finger {
  readonly role: Action | 'stick' | 'aim';
  readonly startX: number;
  readonly startY: number;
  x: number;
  y: number;
}

/** A stick on the left, aiming on the right, and any element with a `data-action` as a button, for a mouse too. */
export class Touch {
  private readonly fingers = new Map<number, Finger>();
  private readonly buttons = new Buttons<Action>();

  constructor(
    private readonly root: HTMLElement,
    private readonly aim: Aim,
    signal: AbortSignal,
  ) {
    root.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
    root.addEventListener('pointerdown', this.land.bind(this), { signal });
    window.addEventListener('pointermove', this.move.bind(this), { signal });
    window.addEventListener('pointerup', this.lift.bind(this), { signal });
    window.addEventListener('pointercancel', this.lift.bind(this), { signal });
  }

  read(): Reading {
    return { ...IDLE, ...this.walk(), actions: this.buttons.poll() };
  }

  releaseAll(): void {
    this.fingers.clear();
    this.buttons.releaseAll();
    this.showStick();
  }

  private walk(): Pick<Reading, 'forward' | 'strafe'> {
    const stick = [...this.fingers.values()].find((finger) => finger.role === 'stick');
    return stick ? readStick(stick.x - stick.startX, stick.y - stick.startY) : IDLE;
  }

  private land(event: PointerEvent): void {
    const { clientX: x, clientY: y, pointerType, target } = event;
    const name = target instanceof Element ? target.closest('[data-action]')?.getAttribute('data-action') : null;
    const action = ACTIONS.find((candidate) => candidate === name);
    this.root.classList.toggle('touch', pointerType !== 'mouse');
    if (pointerType === 'mouse' && !action) return;

    // This keeps the browser from following a tap with mouse events, which would fire.
    event.preventDefault();
    const bounds = this.root.getBoundingClientRect();
    const role = action ?? (x - bounds.left < bounds.width * STICK_SIDE ? 'stick' : 'aim');
    this.fingers.set(event.pointerId, { role, startX: x, startY: y, x, y });
    if (action) this.buttons.press(action);
  }

  private move({ pointerId, clientX, clientY }: PointerEvent): void {
    const finger = this.fingers.get(pointerId);
    if (!finger) return;
    // One thumb must both fire and follow the target.
    if (finger.role === 'aim' || finger.role === 'fire') {
      this.aim.turn((finger.x - clientX) * RADIANS_A_PIXEL, (finger.y - clientY) * RADIANS_A_PIXEL * 0.6);
    }
    finger.x = clientX;
    finger.y = clientY;
    this.showStick();
  }

  private lift({ pointerId }: PointerEvent): void {
    const role = this.fingers.get(pointerId)?.role;
    if (!role) return;
    this.fingers.delete(pointerId);
    if (role !== 'stick' && role !== 'aim') this.buttons.release(role);
    this.showStick();
  }

  private showStick(): void {
    const { forward, strafe } = this.walk();
    this.root.style.setProperty('--stick-x', strafe.toFixed(2));
    this.root.style.setProperty('--stick-y', (-forward).toFixed(2));
  }
}
