/** The ground of a Mechs map: what stands in the way, and the way round it. */
import type { Box, MapContent } from '../../../../games/mechs/view/src/content';
import type { Vec3 } from '../../../../games/mechs/view/src/schema';

/** Metres. */
const CELL = 4;
const CLEARANCE = 5;
/** How many cells along a route to head for. */
const LOOK_AHEAD = 3;

export interface Spot {
  readonly x: number;
  readonly z: number;
}

export const distance = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.z - b.z);

export class Streets {
  private readonly boxes: readonly Box[];

  constructor(private readonly map: MapContent) {
    this.boxes = [...map.blocks, ...map.ramps];
  }

  isInSight(from: Vec3, to: Vec3): boolean {
    const steps = Math.ceil(distance(from, to));
    return Array.from({ length: steps }, (_, step) => step / steps).every((share) => {
      const along = (axis: keyof Vec3): number => from[axis] + (to[axis] - from[axis]) * share;
      return this.heightAt({ x: along('x'), z: along('z') }, 1) < along('y');
    });
  }

  /** Where to walk next, to come as near to `goal` as the ground allows. */
  waypoint(from: Spot, goal: Spot): Spot {
    const start = { x: Math.round(from.x / CELL) * CELL, z: Math.round(from.z / CELL) * CELL };
    const reached = new Map([[`${start.x},${start.z}`, { spot: start, heading: start, steps: 0 }]]);
    let best = { spot: start, heading: start };
    for (const { spot, heading, steps } of reached.values()) {
      if (distance(spot, goal) < distance(best.spot, goal)) best = { spot, heading };
      for (const [x, z] of [[CELL, 0], [-CELL, 0], [0, CELL], [0, -CELL]] as const) {
        const next = { x: spot.x + x, z: spot.z + z };
        const key = `${next.x},${next.z}`;
        if (reached.has(key) || !this.isOpen(next)) continue;
        reached.set(key, { spot: next, heading: steps < LOOK_AHEAD ? next : heading, steps: steps + 1 });
      }
    }
    return best.heading;
  }

  private isOpen(spot: Spot): boolean {
    const inside = Math.max(Math.abs(spot.x), Math.abs(spot.z)) < this.map.size / 2 - CLEARANCE;
    return inside && this.heightAt(spot, CLEARANCE) === 0;
  }

  private heightAt({ x, z }: Spot, margin: number): number {
    return this.boxes.reduce((height, { min, max }) => {
      const covers = x > min[0] - margin && x < max[0] + margin && z > min[2] - margin && z < max[2] + margin;
      return covers ? Math.max(height, max[1]) : height;
    }, 0);
  }
}
