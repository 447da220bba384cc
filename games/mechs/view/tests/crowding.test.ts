import { expect, test } from 'vitest';
import { crowdedOut } from '../src/hud/crowding';

const boxAt = (x: number, y = 0) => ({ x, y, width: 100, height: 20 });

test('of two labels that overlap, the worse gives way', () => {
  expect([...crowdedOut([0, 99, 300], (x) => boxAt(x))]).toEqual([99]);
  expect([...crowdedOut([0, 19, 40], (y) => boxAt(0, y))]).toEqual([19]);
});

test('a label that has given way crowds out no other', () => {
  expect([...crowdedOut([0, 60, 120], (x) => boxAt(x))]).toEqual([60]);
});

test('even the best label gives way to a place that is taken', () => {
  expect([...crowdedOut([0, 60], (x) => boxAt(x), [boxAt(-50)])]).toEqual([0]);
});
