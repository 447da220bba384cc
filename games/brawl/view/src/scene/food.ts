import type { Island, Plot } from '../content';
import { clamp } from '../maths';
import type { Point } from '../maths';
import type { Food } from '../schema';

/** What has grown in the cells that a rectangle touches. */
export function foodWithin({ plots, radius }: Island, { grown }: Food, least: Point, most: Point): Plot[] {
  const side = Math.round(Math.sqrt(plots.length));
  const cellOf = (metres: number): number => clamp(Math.floor(((metres + radius) / (2 * radius)) * side), 0, side - 1);
  const found: Plot[] = [];
  for (let row = cellOf(least.y); row <= cellOf(most.y); row++) {
    for (let cell = row * side + cellOf(least.x); cell <= row * side + cellOf(most.x); cell++) {
      const plot = plots[cell];
      if (plot && ((grown[cell >> 5] ?? 0) >>> (cell & 31)) & 1) found.push(plot);
    }
  }
  return found;
}
