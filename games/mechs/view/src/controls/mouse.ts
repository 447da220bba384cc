import { IDLE } from './actions';
import type { Action, Reading } from './actions';
import type { Aim } from './aim';
import { Buttons } from './buttons';

const RADIANS_A_PIXEL = 0.0022;
/** Some browsers report one huge movement as the lock begins. */
const LARGEST_MOVE = 400;
const BUTTON_ACTIONS: Readonly<Record<number, Action>> = { 0: 'fire', 2: 'slot1' };

/** Aims under pointer lock, or by dragging where the lock is refused. */
export class Mouse {
  private readonly buttons = new Buttons<Action>();
  private dragging = false;
  private lent = false;

  constructor(
    private readonly surface: HTMLElement,
    aim: Aim,
    signal: AbortSignal,
  ) {
    const press = (event: MouseEvent): void => {
      const action = BUTTON_ACTIONS[event.button];
      if (action) this.buttons.press(action);
      this.dragging = true;
      if (!this.locked) void this.lock();
    };
    const release = (event: MouseEvent): void => {
      const action = BUTTON_ACTIONS[event.button];
      if (action) this.buttons.release(action);
      this.dragging = event.buttons !== 0 && this.dragging;
    };
    const move = ({ movementX, movementY }: MouseEvent): void => {
      if (!(this.locked || this.dragging) || Math.hypot(movementX, movementY) > LARGEST_MOVE) return;
      aim.turn(-movementX * RADIANS_A_PIXEL, -movementY * RADIANS_A_PIXEL);
    };
    const noMenu = (event: Event): void => {
      event.preventDefault();
    };
    surface.addEventListener('mousedown', press, { signal });
    surface.addEventListener('contextmenu', noMenu, { signal });
    window.addEventListener('mouseup', release, { signal });
    window.addEventListener('mousemove', move, { signal });
  }

  get locked(): boolean {
    return document.pointerLockElement === this.surface;
  }

  read(): Reading {
    return { ...IDLE, actions: this.buttons.poll() };
  }

  releaseAll(): void {
    this.buttons.releaseAll();
    this.dragging = false;
  }

  /** Frees the pointer while there is something to click, and takes it back afterwards. */
  lend(wanted: boolean): void {
    if (wanted && this.locked) {
      this.lent = true;
      this.unlock();
    } else if (!wanted && this.lent) {
      this.lent = false;
      // The page's menu may have opened meanwhile, and needs the pointer too.
      if (!document.querySelector('dialog[open]')) void this.lock();
    }
  }

  private unlock(): void {
    if (this.locked) document.exitPointerLock();
  }

  private async lock(): Promise<void> {
    try {
      await this.surface.requestPointerLock();
    } catch {
      // Dragging and the arrow keys still aim, and the next click asks again.
    }
  }
}
