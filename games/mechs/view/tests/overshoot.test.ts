import { expect, test } from 'vitest';
import type { Battle } from '../src/battle/battle';
import { stopAtWalls } from '../src/battle/overshoot';
import type { Terrain } from '../src/battle/terrain';

const at = (x: number) => ({ x, y: 2, z: 0 });
const wall = { min: { x: 10, y: 0, z: -5 }, max: { x: 12, y: 9, z: 5 }, ramp: null };
const terrain = { blocks: [wall] } as unknown as Terrain;
const stop = (parts: object) => stopAtWalls({ shells: [], shots: [], ...parts } as unknown as Battle, terrain);

test('a shell that has passed through a wall is gone', () => {
  const velocity = { x: 100, y: 0, z: 0 };
  const shell = (x: number, age: number) => ({ position: at(x), velocity, age, target: null });
  const [before, through, firedBeyond] = [shell(9, 0.09), shell(20, 0.2), shell(20, 0.05)];
  expect(stop({ shells: [before, through, firedBeyond] }).shells).toEqual([before, firedBeyond]);
});

test('a beam ends at the wall', () => {
  const shots = [at(40), at(5), null].map((to) => ({ from: at(0), to }));
  expect(stop({ shots }).shots.map(({ to }) => to)).toEqual([at(10), at(5), null]);
});
