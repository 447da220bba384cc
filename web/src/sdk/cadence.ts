/** A gap between frames counts as no longer than this, in milliseconds. */
const LONGEST_GAP = 250;
const REMEMBERED_GAPS = 9;

/** Foretells when the next frame is drawn. It takes the median of recent gaps, so one late frame changes nothing. */
export class Cadence {
  private readonly gaps: number[] = [];
  private last: number | null = null;

  /** Notes that a frame is drawn at `time`, and returns the time of the next. */
  next(time: number): number {
    if (this.last !== null) this.gaps.push(Math.min(time - this.last, LONGEST_GAP));
    if (this.gaps.length > REMEMBERED_GAPS) this.gaps.shift();
    this.last = time;
    return time + (this.gaps.toSorted((a, b) => a - b)[this.gaps.length >> 1] ?? 0);
  }
}
