import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Cadence } from '../../src/sdk/cadence';
import { Pacer } from '../../src/sdk/worker/pacer';

/** The page's clock is this far ahead of the worker's. */
const PAGE_AHEAD = 5000;

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => {
  vi.useRealTimers();
});

function paced(): { pacer: Pacer; made: { moment: number; at: number }[] } {
  const made: { moment: number; at: number }[] = [];
  return { pacer: new Pacer((moment) => made.push({ moment, at: performance.now() })), made };
}

test.each([7, 16, 33, 200])('a page that draws every %i ms gets each frame just in time', (period) => {
  const { pacer, made } = paced();
  for (const transit of [0, 2, 1, 0, 2]) {
    const sentAt = performance.now() + PAGE_AHEAD;
    vi.advanceTimersByTime(transit);
    pacer.expect(sentAt + period, sentAt);
    vi.advanceTimersByTime(period - transit);
    expect(made.at(-1)).toEqual({ moment: performance.now() - 4, at: performance.now() - 4 });
  }
});

test('a page at 60 Hz costs one frame for each that it draws', () => {
  const { pacer, made } = paced();
  for (let frame = 0; frame < 60; frame++) {
    pacer.expect(performance.now() + PAGE_AHEAD + 17, performance.now() + PAGE_AHEAD);
    vi.advanceTimersByTime(17);
  }
  expect(made).toHaveLength(60);
});

test('a page that draws twice as often as it says still gets a frame for every other drawing', () => {
  const { pacer, made } = paced();
  for (let frame = 0; frame < 10; frame++) {
    pacer.expect(performance.now() + PAGE_AHEAD + 16, performance.now() + PAGE_AHEAD);
    vi.advanceTimersByTime(8);
  }
  expect(made).toHaveLength(5);
});

test('a page that is late gets fresh frames, and one that stopped drawing gets no more', () => {
  const { pacer, made } = paced();
  pacer.expect(PAGE_AHEAD + 16, PAGE_AHEAD);
  vi.advanceTimersByTime(500);
  expect(performance.now() - (made.at(-1)?.at ?? 0)).toBeLessThanOrEqual(17);
  vi.advanceTimersByTime(1000);
  expect(vi.getTimerCount()).toBe(0);
});

test('one late frame does not move the forecast, and a slower screen does', () => {
  const cadence = new Cadence();
  for (const time of [0, 10, 20, 30, 40]) cadence.next(time);
  expect(cadence.next(140)).toBe(150);
  for (const time of [170, 200, 230, 260]) cadence.next(time);
  expect(cadence.next(290)).toBe(320);
});
