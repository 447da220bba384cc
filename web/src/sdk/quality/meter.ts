/** Measures a match's frame rate and delay, a stretch of play at a time. */
import type { Tier } from '../view';

export interface Stretch {
  readonly tier: Tier;
  /** Both are means. A match in the browser has no delay. */
  readonly fps: number;
  readonly delay_ms?: number;
}

/** Milliseconds. */
const STRETCH = 30_000;
const SHORTEST_STRETCH = 5000;
/** A longer gap between two frames is taken for a hidden tab. */
const LONGEST_GAP = 2000;

const NOTHING = { time: 0, frames: 0, delay: 0, delays: 0 };

export class Meter {
  private sums = { ...NOTHING };
  private last: { readonly time: number; readonly tier: Tier } | null = null;

  constructor(private readonly onStretch: (stretch: Stretch) => void) {}

  drew(time: number, tier: Tier, ping: number | null): void {
    if (tier !== this.last?.tier) this.finish();
    const [gap, sums] = [time - (this.last?.time ?? -Infinity), this.sums];
    this.last = { time, tier };
    if (gap > LONGEST_GAP) return;
    sums.time += gap;
    sums.frames += 1;
    sums.delay += ping ?? 0;
    sums.delays += Number(ping !== null);
    if (sums.time >= STRETCH) this.finish();
  }

  /** Reports the stretch so far, unless it is too short to mean anything. */
  finish(): void {
    const { time, frames, delay, delays } = this.sums;
    this.sums = { ...NOTHING };
    if (!this.last || time < SHORTEST_STRETCH) return;
    const fps = Math.round((frames * 10_000) / time) / 10;
    this.onStretch({ tier: this.last.tier, fps, ...(delays > 0 && { delay_ms: Math.round(delay / delays) }) });
  }
}
