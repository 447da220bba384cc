import type { Device } from 'matchlock/view';
import { combine, IDLE } from './actions';
import type { Action, Reading } from './actions';
import { Aim } from './aim';
import { readGamepads } from './gamepad';
import { Keyboard } from './keyboard';
import { Mouse } from './mouse';
import { Touch } from './touch';

/** Radians a second, at an axis's full value. */
const TURN_RATE = 2.6;
const TILT_RATE = 1.1;
/** After a longer pause between polls, a held stick does not spin the aim to catch up. */
const LONGEST_POLL = 0.5;

/** Every device as one set of controls. */
export class Controls {
  readonly aim = new Aim();
  readonly mouse: Mouse;
  muted = false;
  /** What the last poll found. */
  latest = IDLE;
  private readonly keyboard: Keyboard;
  private readonly touch: Touch;
  private polledAt = performance.now();
  private padInUse = false;
  private scoreboardPinned = false;

  constructor(
    private readonly root: HTMLElement,
    picture: HTMLElement,
    signal: AbortSignal,
  ) {
    this.keyboard = new Keyboard(this.aim, signal);
    this.mouse = new Mouse(picture, this.aim, signal);
    this.touch = new Touch(root, this.aim, signal);
    const putPadDown = (): void => {
      this.padInUse = false;
    };
    window.addEventListener('keydown', putPadDown, { signal });
    window.addEventListener('pointerdown', putPadDown, { signal });
    window.addEventListener('blur', this.releaseAll.bind(this), { signal });
    document.addEventListener('visibilitychange', this.releaseAll.bind(this), { signal });
  }

  /** The device that hints should name. */
  get device(): Device {
    if (this.padInUse) return 'gamepad';
    return this.root.classList.contains('touch') ? 'touch' : 'keyboard';
  }

  /** A key shows the scoreboard while it is held. A tap pins it, since both thumbs are busy. */
  get showsScoreboard(): boolean {
    return this.device === 'touch' ? this.scoreboardPinned : this.latest.actions.has('scoreboard');
  }

  /** Reads every device, and turns the aim by the time since the last poll. */
  poll(): Reading {
    const now = performance.now();
    const seconds = Math.min(LONGEST_POLL, (now - this.polledAt) / 1000);
    this.polledAt = now;

    const pad = document.hasFocus() ? readGamepads() : IDLE;
    this.padInUse ||= pad.actions.size > 0 || pad.forward !== 0 || pad.turn !== 0;
    const reading = combine([this.keyboard.read(now), this.mouse.read(), this.touch.read(), pad]);
    this.aim.turn(reading.turn * TURN_RATE * seconds, reading.tilt * TILT_RATE * seconds);

    const begins = (action: Action): boolean => reading.actions.has(action) && !this.latest.actions.has(action);
    if (begins('mute')) this.muted = !this.muted;
    if (begins('scoreboard')) this.scoreboardPinned = this.device === 'touch' && !this.scoreboardPinned;
    this.latest = reading;
    return reading;
  }

  private releaseAll(): void {
    for (const device of [this.keyboard, this.mouse, this.touch]) device.releaseAll();
    this.latest = IDLE;
  }
}
