import { Mesh, Vector3 } from 'three';
import type { Material } from 'three';
import { mix, TURN } from '../maths/curves';
import { childSeed, hash, signedHash } from '../maths/hash';
import { matt } from '../models/finishes';
import { Kit } from '../models/kit';

/** The radius and height of each band of a mesa, as shares of the whole, and the colour of the rock below it. */
const STRATA = [
  [1.5, 0, 0],
  [1.0, 0.3, 0xb08a62],
  [0.9, 0.52, 0x9c6444],
  [0.8, 0.58, 0xb98c66],
  [0.76, 0.9, 0x96593c],
  [0.6, 1, 0xad7a56],
  [0, 1.03, 0xb99268],
] as const;
const SIDES = 9;

function addMesa(kit: Kit, seed: number, centre: Vector3, radius: number, height: number): void {
  const point = (band: number, side: number): Vector3 => {
    const [width, rise] = STRATA[band] ?? [0, 0];
    const corner = side % SIDES;
    const reach = radius * width * (1 + signedHash(seed, corner) * 0.25 + signedHash(seed + band, corner) * 0.07);
    const angle = (corner / SIDES) * TURN + seed;
    const y = height * rise * (1 + signedHash(seed, corner + 20) * 0.08);
    return new Vector3(Math.cos(angle) * reach, y, Math.sin(angle) * reach).add(centre);
  };
  STRATA.forEach(([, , colour], band) => {
    for (let side = 0; band > 0 && side < SIDES; side++) {
      const face = [point(band - 1, side), point(band - 1, side + 1), point(band, side + 1), point(band, side)];
      kit.face(matt(colour), face, centre);
    }
  });
}

/** Two rings of mesas that stand clear of everything within `reach` of the middle. */
export function buildHorizon(reach: number, material: Material): Mesh {
  const kit = new Kit(1, false);
  for (let index = 0; index < 44; index++) {
    const seed = childSeed(5, index) % 1000;
    const far = index % 2;
    const radius = mix(35, 80, hash(seed, 40)) * (1 + far * 0.7);
    const range = reach + radius * 2 + hash(seed, 41) * 90 + far * 170;
    const angle = ((index + hash(seed, 42)) / 44) * TURN;
    const centre = new Vector3(Math.cos(angle) * range, -1, Math.sin(angle) * range);
    addMesa(kit, seed, centre, radius, mix(28, 80, hash(seed, 43)) * (1 + far * 0.8));
  }
  return new Mesh(kit.build(), material);
}
