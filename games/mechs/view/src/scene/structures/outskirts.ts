/** The fence that marks the edge of the map, and the works beyond it, which give each direction a landmark. */
import { mix, TURN } from '../../maths/curves';
import { hash, pick } from '../../maths/hash';
import { HAZARD, lamp, STEEL } from '../../models/finishes';
import type { Kit } from '../../models/kit';
import { addCourse, baysOf, facadesOf } from './facade';
import { CLADDINGS, CONCRETE, DARK_CONCRETE, GIRDER, RUST } from './materials';

const WARNING_LIGHT = lamp(0xffa030);
const PLANTS = 18;

type Plant = (kit: Kit, x: number, z: number, seed: number) => void;

export function addFence(kit: Kit, half: number): void {
  const [near, far] = [half + 0.6, half + 2.6];
  const runs = [
    [-far, far, near, far],
    [-far, far, -far, -near],
    [near, far, -near, near],
    [-far, -near, -near, near],
  ] as const;
  for (const [left, right, back, front] of runs) {
    const run = { min: { x: left, y: 0, z: back }, max: { x: right, y: 4, z: front } };
    addCourse(kit, CONCRETE, run, [0, 4]);
    addCourse(kit, HAZARD, run, [2.8, 3.3], 0.1);
    for (const facade of facadesOf(kit, run).filter(({ width }) => width > half)) {
      for (const middle of baysOf(facade.width, 25).middles) {
        facade.relief(DARK_CONCRETE, middle, 0, [2, 5.5], 0.6);
        facade.relief(WARNING_LIGHT, middle, 5.5, [0.7, 0.4], 0.3);
      }
    }
  }
}

const chimneys: Plant = (kit, x, z, seed) => {
  kit.box(pick(CLADDINGS, seed), [34, 16, 22], [x, 8, z], { top: [1, 0.6] });
  for (const side of [-1, 1]) {
    const height = mix(52, 84, hash(seed, side));
    kit.tube(CONCRETE, 4, height, [x + side * 9, height / 2, z], { axis: 'y', tip: 0.62 });
    for (const drop of [3, 12]) kit.tube(RUST, 3, 4, [x + side * 9, height - drop, z], { axis: 'y', tip: 0.96 });
  }
};

const tanks: Plant = (kit, x, z, seed) => {
  for (const side of [-1, 1]) {
    const height = mix(16, 30, hash(seed, side));
    const [east, south] = [x + side * 12, z + side * 7];
    kit.tube(pick(CLADDINGS, seed + side), 12, height, [east, height / 2, south], { axis: 'y', sides: 14 });
    kit.tube(RUST, 12.3, 1.6, [east, height * 0.7, south], { axis: 'y', sides: 14 });
    kit.tube(STEEL, 12.4, 4, [east, height + 2, south], { axis: 'y', sides: 14, tip: 0.15 });
  }
};

const crane: Plant = (kit, x, z, seed) => {
  const turn = hash(seed, 3) * TURN;
  kit.box(GIRDER, [9, 48, 9], [x, 24, z], { top: [0.35, 0.35] });
  kit.box(STEEL, [7, 6, 10], [x, 49, z], { turn });
  kit.box(HAZARD, [2.6, 3.4, 64], [x - Math.sin(turn) * 16, 55, z - Math.cos(turn) * 16], {
    turn,
    tilt: 0.14,
    front: [0.5, 0.35],
  });
};

export function addPlants(kit: Kit, half: number): void {
  for (let index = 0; index < PLANTS; index++) {
    const angle = ((index + hash(7, index) * 0.6) / PLANTS) * TURN;
    const [east, south] = [Math.cos(angle), Math.sin(angle)];
    const range = (half + mix(45, 75, hash(8, index))) / Math.max(Math.abs(east), Math.abs(south));
    [chimneys, tanks, crane, tanks][index % 4]?.(kit, east * range, south * range, index);
  }
}
