import type { BlockStyle } from '../content';
import { clamp, mix } from '../maths/curves';
import type { Point } from '../maths/vector';

/** An axis-aligned box. */
export interface Bounds {
  readonly min: Point;
  readonly max: Point;
}

export interface Block extends Bounds {
  readonly style: BlockStyle;
  /** A ramp's top rises from the bottom to the full height along one axis. */
  readonly ramp: { readonly axis: 'x' | 'z'; readonly sign: 1 | -1 } | null;
}

/** What never changes in a match. */
export interface Terrain {
  /** From the middle to each edge. */
  readonly half: number;
  readonly blocks: readonly Block[];
  readonly beacons: readonly { readonly at: Point; readonly radius: number }[];
  readonly spawns: readonly Point[];
}

/** The height of a block's top over a point within its outline. */
export function topOf({ min, max, ramp }: Block, point: Point): number {
  if (!ramp) return max.y;
  const share = clamp((point[ramp.axis] - min[ramp.axis]) / (max[ramp.axis] - min[ramp.axis]));
  return mix(min.y, max.y, ramp.sign > 0 ? share : 1 - share);
}

/** The highest surface under a point, or at most `step` above it. */
export function groundBelow(terrain: Terrain, point: Point, step = 2): number {
  let ground = 0;
  for (const block of terrain.blocks) {
    if (point.x < block.min.x || point.x > block.max.x || point.z < block.min.z || point.z > block.max.z) continue;
    const top = topOf(block, point);
    if (top <= point.y + step) ground = Math.max(ground, top);
  }
  return ground;
}

/** How far along a ray it comes between two planes, which are `low` and `high` from its start. */
function entering(low: number, high: number, rate: number): number {
  if (rate === 0) return low > 0 || high < 0 ? Infinity : 0;
  return (rate > 0 ? low : high) / rate;
}

function leaving(low: number, high: number, rate: number): number {
  return rate === 0 ? Infinity : (rate > 0 ? high : low) / rate;
}

/** How far along a ray it enters a block, or infinity. */
export function rayToBlock({ min, max, ramp }: Omit<Block, 'style'>, from: Point, direction: Point): number {
  let enter = Math.max(
    0,
    entering(min.x - from.x, max.x - from.x, direction.x),
    entering(min.y - from.y, max.y - from.y, direction.y),
    entering(min.z - from.z, max.z - from.z, direction.z),
  );
  let leave = Math.min(
    leaving(min.x - from.x, max.x - from.x, direction.x),
    leaving(min.y - from.y, max.y - from.y, direction.y),
    leaving(min.z - from.z, max.z - from.z, direction.z),
  );
  if (ramp) {
    const slope = (ramp.sign * (max.y - min.y)) / (max[ramp.axis] - min[ramp.axis]);
    const foot = (ramp.sign > 0 ? min : max)[ramp.axis];
    const top = min.y + slope * (from[ramp.axis] - foot) - from.y;
    const rate = direction.y - slope * direction[ramp.axis];
    enter = Math.max(enter, entering(-Infinity, top, rate));
    leave = Math.min(leave, leaving(-Infinity, top, rate));
  }
  return enter <= leave ? enter : Infinity;
}

/** How far along a ray it meets the ground or a block, or infinity. */
export function rayToTerrain(terrain: Terrain, from: Point, direction: Point): number {
  let nearest = direction.y < 0 ? Math.max(0, -from.y / direction.y) : Infinity;
  for (const block of terrain.blocks) nearest = Math.min(nearest, rayToBlock(block, from, direction));
  return nearest;
}
