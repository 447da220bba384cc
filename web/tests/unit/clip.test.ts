import { expect, test } from 'vitest';
import { planClip } from '../../src/sdk/clip/plan';

const SECOND = { from: 60, to: 120, tickRate: 60, speed: 1 };

test('a clip has thirty frames for each second of video, evenly spaced at any speed', () => {
  expect(planClip(SECOND).ticks).toEqual(Array.from({ length: 30 }, (_, index) => 60 + index * 2));
  const slow = planClip({ ...SECOND, speed: 0.1 }).ticks;
  expect(slow).toHaveLength(300);
  expect(slow[1]).toBeCloseTo(60.2);
  expect(planClip({ ...SECOND, to: 61, speed: 8 }).ticks).toEqual([60]);
});

test('the longest and largest clip is allowed, either way up', () => {
  expect(planClip({ ...SECOND, to: 60 + 120 * 60, size: { width: 1080, height: 1920 } }).ticks).toHaveLength(3600);
});

test.each([
  [{ to: 60 }, 'must end after it starts'],
  [{ to: NaN }, 'must end after it starts'],
  [{ speed: 0 }, 'from 0.1 to 8, not 0'],
  [{ to: 60 + 13 * 60, speed: 0.1 }, 'at most 120 s, and this one would last 130 s'],
  [{ size: { width: 641, height: 360 } }, 'not 641 by 360'],
  [{ size: { width: 1920, height: 1920 } }, 'not 1920 by 1920'],
])('%o is refused by name', (change, message) => {
  expect(() => planClip({ ...SECOND, ...change })).toThrow(message);
});
