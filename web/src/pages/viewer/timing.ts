/** Measures how fast a replay draws and jumps. All times are in milliseconds. */
import type { Frame } from '../../sdk/view';

export interface Spread {
  readonly count: number;
  readonly mean: number;
  readonly median: number;
  readonly p95: number;
  readonly p99: number;
  readonly worst: number;
}

export type FrameAt = (tick: number) => Frame;

/** Each frame is this much later in the match, so that every machine draws the same ones. */
const FRAMES_A_SECOND = 60;
/** Not counted, since a view compiles its shaders as it goes. */
const WARM_UP_FRAMES = 10;
const JUMPS = 200;
/** Its multiples scatter evenly, and no two in a row are near each other. */
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

/** A percentile is the nearest rank. */
export function spreadOf(times: readonly number[]): Spread | null {
  if (times.length === 0) return null;
  const sorted = times.toSorted((a, b) => a - b);
  const rank = (percent: number): number => sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? 0;
  const mean = sorted.reduce((sum, time) => sum + time, 0) / sorted.length;
  return { count: sorted.length, mean, median: rank(50), p95: rank(95), p99: rank(99), worst: rank(100) };
}

/** Hands out one frame for each that is drawn, and notes how long each took. */
export class Run {
  /** From one frame to the next. */
  readonly frames: number[] = [];
  /** The share of that which went on reading the file. */
  readonly reads: number[] = [];
  private made = 0;
  private madeAt = 0;

  constructor(
    private readonly frameAt: FrameAt,
    private readonly range: readonly [number, number],
    private readonly tickRate: number,
  ) {}

  get tick(): number {
    return this.range[0] + (Math.max(this.made - WARM_UP_FRAMES, 0) * this.tickRate) / FRAMES_A_SECOND;
  }

  /** Null after the last. */
  next(): Frame | null {
    if (this.tick > this.range[1]) return null;
    const start = performance.now();
    const frame = this.frameAt(this.tick);
    if (this.made > WARM_UP_FRAMES) {
      this.frames.push(start - this.madeAt);
      this.reads.push(performance.now() - start);
    }
    this.made += 1;
    this.madeAt = start;
    return frame;
  }
}

/** From asking for a moment to having its frame, for moments all over the file. The page gets a turn between two. */
export async function timeJumps(frameAt: FrameAt, [first, last]: readonly [number, number]): Promise<number[]> {
  const times = [];
  for (let jump = 1; jump <= JUMPS; jump++) {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    frameAt(first + ((jump * GOLDEN_SHARE) % 1) * (last - first));
    times.push(performance.now() - start);
  }
  return times;
}
