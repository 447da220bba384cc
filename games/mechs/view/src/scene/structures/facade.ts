import type { Bounds } from '../../battle/terrain';
import type { Finish } from '../../models/finishes';
import type { Kit } from '../../models/kit';

/** One side of a block, seen from outside. Places on it are measured from the middle of its foot. */
export interface Facade {
  readonly width: number;
  readonly height: number;
  /** Adds a box that stands `depth` out from the side. */
  relief(finish: Finish, across: number, bottom: number, size: readonly [number, number], depth: number): void;
}

export function facadesOf(kit: Kit, { min, max }: Bounds): Facade[] {
  const [middleX, middleZ] = [(min.x + max.x) / 2, (min.z + max.z) / 2];
  const height = max.y - min.y;
  const facingZ = (z: number): Facade => ({
    width: max.x - min.x,
    height,
    relief(finish, across, bottom, [wide, tall], depth): void {
      kit.box(finish, [wide, tall, depth * 2], [middleX + across, min.y + bottom + tall / 2, z], { bevel: 0 });
    },
  });
  const facingX = (x: number): Facade => ({
    width: max.z - min.z,
    height,
    relief(finish, across, bottom, [wide, tall], depth): void {
      kit.box(finish, [depth * 2, tall, wide], [x, min.y + bottom + tall / 2, middleZ + across], { bevel: 0 });
    },
  });
  return [facingZ(min.z), facingZ(max.z), facingX(min.x), facingX(max.x)];
}

/** The middles of equal bays, each about `pitch` wide, across a width. */
export function baysOf(width: number, pitch: number): { readonly middles: number[]; readonly span: number } {
  const count = Math.max(1, Math.round(width / pitch));
  const span = width / count;
  return { middles: Array.from({ length: count }, (_, bay) => (bay + 0.5) * span - width / 2), span };
}

/** A level slice of a block, from `bottom` above its foot, that stands `proud` of every side. */
export function addCourse(
  kit: Kit,
  finish: Finish,
  { min, max }: Bounds,
  [bottom, top]: readonly [number, number],
  proud = 0,
): void {
  const size = [max.x - min.x + proud * 2, top - bottom, max.z - min.z + proud * 2] as const;
  kit.box(finish, size, [(min.x + max.x) / 2, min.y + (bottom + top) / 2, (min.z + max.z) / 2]);
}
