import { along, easeOut, scatter, TURN } from '../maths';
import type { Point } from '../maths';

export interface Spray {
  readonly seed: number;
  readonly count: number;
  /** In metres. */
  readonly reach: number;
  /** From 0 to 1. */
  readonly progress: number;
}

/** Where the specks of a burst are, about its middle. */
export function specksOf({ seed, count, reach, progress }: Spray): Point[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = ((index + scatter(seed, index)) * TURN) / count;
    return along(angle, reach * (0.55 + 0.45 * scatter(seed, index + count)) * easeOut(progress));
  });
}
