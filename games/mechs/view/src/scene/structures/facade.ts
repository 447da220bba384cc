import { Vector3 } from 'three';
import type { Bounds } from '../../battle/terrain';
import type { Finish } from '../../models/finishes';
import type { Kit } from '../../models/kit';

/** One side of a block, seen from outside. Places on it are measured from the middle of its foot. */
export interface Facade {
  readonly width: number;
  readonly height: number;
  /** Adds a box that stands `depth` out from the side. A plain kit gets only its front. */
  relief(finish: Finish, across: number, bottom: number, size: readonly [number, number], depth: number): void;
}

export function facadesOf(kit: Kit, { min, max }: Bounds): Facade[] {
  const inside = new Vector3().addVectors(min, max).divideScalar(2);
  const facade = (out: 'x' | 'z', run: 'x' | 'z', sign: number): Facade => ({
    width: max[run] - min[run],
    height: max.y - min.y,
    relief(finish, across, bottom, [wide, tall], depth): void {
      const point = (right: number, up: number, proud: number): Vector3 => {
        const place = new Vector3(0, min.y + bottom + up * tall, 0);
        place[run] = inside[run] + across + (right * wide) / 2;
        place[out] = (sign > 0 ? max : min)[out] + sign * proud;
        return place;
      };
      if (kit.detailed) {
        const size = out === 'x' ? ([depth * 2, tall, wide] as const) : ([wide, tall, depth * 2] as const);
        kit.box(finish, size, point(0, 0.5, 0).toArray(), { bevel: 0 });
      } else {
        kit.face(finish, [point(-1, 0, depth), point(1, 0, depth), point(1, 1, depth), point(-1, 1, depth)], inside);
      }
    },
  });
  return [facade('z', 'x', -1), facade('z', 'x', 1), facade('x', 'z', -1), facade('x', 'z', 1)];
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
