import { Cadence } from '../cadence';

/** Milliseconds by which a frame may be early, since browsers round their clocks. */
const SLACK = 2;
/** Milliseconds by which each frame pulls the beat towards the screen's, which is never exactly 60 Hz. */
const PULL = 0.2;

/** Picks the animation frames to draw, so that there are no more than so many a second. */
export class Cap {
  private readonly screen = new Cadence();
  private due = -Infinity;

  /** Returns when the next frame will be drawn, or null if this one is to be passed over. */
  admit(time: number, fps: number): number | null {
    const tick = this.screen.next(time) - time;
    const [period, late] = [1000 / fps, time - this.due];
    if (late < -SLACK) return null;
    this.due = period + (late >= period ? time : this.due + Math.max(Math.min(late, PULL), -PULL));
    return tick > 0 ? time + Math.max(Math.ceil((this.due - SLACK - time) / tick), 1) * tick : time;
  }
}
