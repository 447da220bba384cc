import type { Quality } from 'matchlock/view';
import { expect, test } from 'vitest';
import { pixelRatio, settingsOf } from '../src/scene/settings';

const HD: Quality = { tier: 'hd', shadows: true, antialiasing: true, effects: true, resolution: 1, off: [] };

test.each([
  [{ shadows: false }, { shadowSize: 0 }],
  [{ antialiasing: false }, { antialias: false }],
  [{ effects: false }, { density: 0.25, flashes: 0, clouds: false }],
  [{ off: ['flashes'] }, { flashes: 0 }],
  [{ off: ['clouds', 'unheard of'] }, { clouds: false }],
])('%j takes away its own part and no other', (less, change) => {
  expect(settingsOf({ ...HD, ...less })).toEqual({ ...settingsOf(HD), ...change });
});

test('no block gives a tier more than it has', () => {
  expect(settingsOf({ ...HD, tier: 'uld' })).toMatchObject({ shadowSize: 0, antialias: false, flashes: 0 });
});

test("resolution takes its share on a screen that is below the tier's most pixels, too", () => {
  const half = settingsOf({ ...HD, resolution: 0.5 });
  expect([pixelRatio(half, 800, 450, 1), pixelRatio(half, 5120, 2880, 1)]).toEqual([0.5, 0.25]);
});
