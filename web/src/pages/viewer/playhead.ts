/** The match's time in a replay. All moments are in ticks. */
import { batch, signal } from '@preact/signals';
import { clamp } from '../../sdk/replay/rig';

export const SPEEDS: readonly number[] = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** Nearer than this to a whole tick is on it. */
const HAIR = 1e-6;

export class Playhead {
  readonly tick = signal(0);
  readonly playing = signal(true);
  readonly speed = signal(1);
  readonly reversed = signal(false);
  /** The first and last tick that can be shown. */
  readonly range = signal<readonly [number, number]>([0, 0]);
  /** Whether more is to come, so that the end is a place to wait and not to stop. */
  readonly growing = signal(false);
  /** While the timeline is held or the menu is open, time stands still. */
  held = false;
  private jumped = true;

  constructor(readonly tickRate: number) {}

  /** Moves on by so many real seconds. Returns the match's seconds in a real one, as a view is told them. */
  advance(seconds: number): number {
    const jumped = this.jumped;
    this.jumped = false;
    if (jumped || this.held || !this.playing.value) return 0;
    const speed = this.speed.value * (this.reversed.value ? -1 : 1);
    const wanted = this.tick.value + seconds * speed * this.tickRate;
    this.tick.value = clamp(wanted, ...this.range.value);
    if (this.tick.value === wanted) return speed;
    if (this.reversed.value || !this.growing.value) this.playing.value = false;
    return 0;
  }

  seek(tick: number): void {
    const whole = Math.round(tick);
    this.tick.value = clamp(Math.abs(tick - whole) < HAIR ? whole : tick, ...this.range.value);
    this.jumped = true;
  }

  skip(seconds: number): void {
    this.seek(this.tick.value + seconds * this.tickRate);
  }

  /** Pauses on the next whole tick, or the one before. */
  step(direction: 1 | -1): void {
    this.playing.value = false;
    this.seek((direction > 0 ? Math.floor : Math.ceil)(this.tick.value) + direction);
  }

  /** From the end, it starts again. */
  toggle(): void {
    const [first, last] = this.range.value;
    if (!this.playing.value && !this.growing.value && !this.reversed.value && this.tick.value >= last) this.seek(first);
    if (!this.playing.value && this.tick.value <= first) this.reversed.value = false;
    this.playing.value = !this.playing.value;
  }

  reverse(): void {
    batch(() => {
      this.reversed.value = !this.reversed.value;
      this.playing.value = true;
    });
  }

  shiftSpeed(steps: 1 | -1): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + steps] ?? this.speed.value;
  }
}
