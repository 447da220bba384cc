/** The mouse and fingers. Any element with a `data-action` is a button for both. */
import { along, bearing, distance } from '../maths';
import type { Point } from '../maths';
import { ACTIONS, wayOf } from './actions';
import type { Action, Reading } from './actions';

/** In pixels. */
const [STICK_REACH, STICK_DEAD_ZONE, MOUSE_DEAD_ZONE] = [44, 8, 16];
/** Bits of `MouseEvent.buttons`. */
const [LEFT_BUTTON, RIGHT_BUTTON] = [1, 2];

/** In pixels of the view's root. */
export interface Stick {
  readonly base: Point;
  readonly thumb: Point;
}

/** The base trails a thumb that goes too far, so that turning back is always a short move. */
export function dragged({ base }: Stick, thumb: Point): Stick {
  return { thumb, base: distance(base, thumb) > STICK_REACH ? along(bearing(thumb, base), STICK_REACH, thumb) : base };
}

export class Pointers {
  stick: (Stick & { readonly id: number }) | null = null;
  /** Whether the last to land was a finger. */
  isTouch = false;
  private readonly held = new Map<number, Action>();
  private readonly tapped: Action[] = [];
  /** The buttons that went down on the picture, and the way from its middle to the mouse. */
  private mouse: { readonly buttons: number; readonly way: Point | null } | null = null;

  constructor(
    private readonly root: HTMLElement,
    signal: AbortSignal,
  ) {
    root.addEventListener('pointerdown', this.land.bind(this), { signal });
    root.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
    addEventListener('pointermove', this.move.bind(this), { signal });
    addEventListener('pointerup', this.lift.bind(this), { signal });
    addEventListener('pointercancel', this.lift.bind(this), { signal });
    addEventListener('blur', this.releaseAll.bind(this), { signal });
  }

  read(): Reading {
    const { stick, mouse } = this;
    const actions = [...this.held.values(), ...this.tapped.splice(0)];
    if (mouse && mouse.buttons & LEFT_BUTTON) actions.push('strike');
    const thumb = stick && wayOf(stick.thumb.x - stick.base.x, stick.thumb.y - stick.base.y, STICK_DEAD_ZONE);
    return { actions, way: mouse && mouse.buttons & RIGHT_BUTTON ? mouse.way : thumb };
  }

  private land(event: PointerEvent): void {
    const { pointerId: id, target } = event;
    const name = target instanceof Element && target.closest('[data-action]')?.getAttribute('data-action');
    this.isTouch = event.pointerType !== 'mouse';
    // The right button walks, whatever lies under it.
    const action = ACTIONS.find((known) => known === name && (this.isTouch || event.buttons === LEFT_BUTTON));
    if (action || (!this.isTouch && event.buttons === LEFT_BUTTON)) this.tapped.push(action ?? 'strike');
    if (action) this.held.set(id, action);
    else if (!this.isTouch) this.aim(event);
    else this.stick ??= { id, base: this.spotOf(event), thumb: this.spotOf(event) };
  }

  private move(event: PointerEvent): void {
    const { stick } = this;
    if (stick?.id === event.pointerId) this.stick = { id: stick.id, ...dragged(stick, this.spotOf(event)) };
    // A second button of the mouse comes as a move.
    if (this.mouse && event.pointerType === 'mouse') this.aim(event);
  }

  private lift({ pointerId, pointerType }: PointerEvent): void {
    this.held.delete(pointerId);
    if (this.stick?.id === pointerId) this.stick = null;
    if (pointerType === 'mouse') this.mouse = null;
  }

  private releaseAll(): void {
    this.held.clear();
    [this.stick, this.mouse] = [null, null];
  }

  private aim(event: PointerEvent): void {
    const [{ x, y }, { clientWidth, clientHeight }] = [this.spotOf(event), this.root];
    this.mouse = { buttons: event.buttons, way: wayOf(x - clientWidth / 2, y - clientHeight / 2, MOUSE_DEAD_ZONE) };
  }

  private spotOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = this.root.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}
