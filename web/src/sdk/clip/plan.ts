/** Which moments a clip shows, and its limits. */
import { Problem } from '../problem';

export const FRAME_RATE = 30;
/** Seconds of video. It is held in memory, where the largest takes about 190 MB. */
export const LONGEST_CLIP = 120;

const [SLOWEST, FASTEST] = [0.1, 8];
const [SHORTEST_SIDE, LONGEST_SIDE] = [64, 1920];
const MOST_PIXELS = 1920 * 1080;
const USUAL_SIZE = { width: 1280, height: 720 };

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Range {
  /** The first tick shown. */
  readonly from: number;
  /** The tick at which the video ends. */
  readonly to: number;
  readonly tickRate: number;
  /** The match's seconds in one of the video, from 0.1 to 8. */
  readonly speed: number;
  /** In pixels: 1280 by 720 unless given, and at most 1920 by 1080 either way up. */
  readonly size?: Size;
}

/** The tick of each frame of the video. Throws a problem that names the limit which the range breaks. */
export function planClip({ from, to, tickRate, speed, size = USUAL_SIZE }: Range): { ticks: number[]; size: Size } {
  if (!(speed >= SLOWEST && speed <= FASTEST)) {
    throw new Problem(`A clip's speed is from ${SLOWEST} to ${FASTEST}, not ${speed}.`);
  }
  const seconds = (to - from) / tickRate / speed;
  if (!(seconds > 0)) throw new Problem('A clip must end after it starts.');
  const frames = Math.max(1, Math.round(seconds * FRAME_RATE));
  if (frames > LONGEST_CLIP * FRAME_RATE) {
    throw new Problem(`A clip lasts at most ${LONGEST_CLIP} s, and this one would last ${Math.ceil(seconds)} s.`);
  }
  const { width, height } = size;
  // Encoders keep one colour for each two by two pixels.
  const fits = (side: number): boolean => side >= SHORTEST_SIDE && side <= LONGEST_SIDE && side % 2 === 0;
  if (!fits(width) || !fits(height) || width * height > MOST_PIXELS) {
    throw new Problem(`A clip's sides are even, from 64 by 64 up to 1920 by 1080, not ${width} by ${height}.`);
  }
  return { ticks: Array.from({ length: frames }, (_, index) => from + (index * tickRate * speed) / FRAME_RATE), size };
}
