import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Pace } from '../../src/sdk/quality/pace';
import { within } from '../../src/sdk/quality/tiers';
import type { QualityLimit } from '../../src/sdk/services';
import type { Quality } from '../../src/sdk/view';
import { SEEDED } from './specimens';

const SCREENS = [30, 50, 59.94, 60, 60.05, 75, 90, 120, 144, 165, 240];

/** The milliseconds that a frame takes. */
type Cost = (quality: Quality) => number;

const fast: Cost = () => 3;

/** Each block adds a quarter, and the whole goes by the number of pixels. */
function costing(whole: number): Cost {
  return ({ shadows, antialiasing, effects, resolution }) => {
    return (whole / 1.25 ** [shadows, antialiasing, effects].filter((isOn) => !isOn).length) * resolution ** 2;
  };
}

/** Its animation frames come on the screen's beat, by a clock that is rounded to milliseconds. */
class Device {
  readonly changes: string[] = [];
  readonly pace: Pace;
  allowance: QualityLimit;
  /** How far the last foretelling of a frame was out. */
  error = 0;
  private now = 0;
  private foretold = 0;

  constructor(public hertz: number, allowance: Partial<QualityLimit> = {}) {
    this.allowance = { tier: 'hd', fps: 60, off: [], ...allowance };
    this.pace = new Pace(() => this.allowance);
  }

  /** Returns the frames drawn a second. */
  run(seconds: number, cost: Cost): number {
    const [end, beat] = [this.now + seconds * 1000, 1000 / this.hertz];
    let frames = 0;
    while (this.now < end) {
      const before = this.pace.quality;
      const next = this.pace.admit(Math.round(this.now));
      const { quality } = this.pace;
      if (quality !== before) this.changes.push(changeOf(before, quality));
      if (next !== null) [this.error, this.foretold, frames] = [Math.abs(this.now - this.foretold), next, frames + 1];
      // A view rebuilds its shaders after a change.
      const work = next === null ? 0 : cost(quality) + (quality === before ? 0 : 400);
      this.now += Math.max(Math.ceil(work / beat), 1) * beat;
    }
    return frames / seconds;
  }

  freeze(seconds: number): void {
    this.now += seconds * 1000;
  }
}

function changeOf(before: Quality, after: Quality): string {
  const block = (['shadows', 'antialiasing', 'effects'] as const).find((name) => before[name] !== after[name]);
  return block ? `${after[block] ? '+' : '-'}${block}` : `×${after.resolution}`;
}

test('a player gets what they want up to the limit, and the limit if they have not said', () => {
  const limit: QualityLimit = { tier: 'ld', fps: 30, off: ['clouds'] };
  expect(within(limit, {})).toEqual(limit);
  expect(within(limit, { tier: 'hd', fps: 60 })).toEqual(limit);
  expect(within({ ...limit, fps: 60 }, { tier: 'uld', fps: 30 })).toEqual({ ...limit, tier: 'uld' });
});

describe.each(SCREENS)('on a screen of %d Hz', (hertz) => {
  test.each([30, 60])('a fast device draws at its cap of %d, and loses nothing', (fps) => {
    const device = new Device(hertz, { fps });
    const rate = device.run(120, fast);
    expect(rate / Math.min(fps, hertz)).toSatisfy((share: number) => share > 0.98 && share < 1.02);
    expect(device.changes).toEqual([]);
  });
});

test.each([[60, 30], [120, 60], [144, 60]])('at %d Hz and a cap of %d the next frame is foretold', (hertz, fps) => {
  const device = new Device(hertz, { fps });
  device.run(1, fast);
  const errors = Array.from({ length: 100 }, () => (device.run(0.05, fast), device.error));
  expect(errors.filter((error) => error > 3).length).toBeLessThan(10);
});

test('a very slow device loses shadows, anti-aliasing, effects and resolution, in that order', () => {
  const device = new Device(60);
  device.run(600, costing(2000));
  expect(device.changes).toEqual(['-shadows', '-antialiasing', '-effects', '×0.75', '×0.5']);
});

test.each([60, 120, 144])('at %d Hz it goes down only as far as it must, tries once to go up, and stays', (hertz) => {
  const device = new Device(hertz);
  device.run(20, costing(hertz === 144 ? 27 : 24));
  const needed = [...device.changes];
  expect(needed.slice(0, 2)).toEqual(['-shadows', '-antialiasing']);
  expect(needed).not.toContain('×0.75');
  expect(device.run(3600, costing(hertz === 144 ? 27 : 24))).toBeGreaterThan(50);
  expect(device.changes.length - needed.length).toBeLessThanOrEqual(2);
});

test('what a slow spell took comes back after it', () => {
  const device = new Device(60);
  device.run(30, costing(200));
  device.run(90, fast);
  expect(device.pace.quality).toBe(device.pace.wholeQuality);
});

test('a hidden tab and hitches cost nothing', () => {
  const device = new Device(60);
  for (const seconds of [600, 0.3, 2, 0.1, 45, 0.5, 0.2, 0.2, 1]) {
    device.run(0.9, fast);
    device.freeze(seconds);
  }
  device.run(5, fast);
  expect(device.changes).toEqual([]);
});

test('a battery saver that caps at 30 costs nothing, and slow frames are still seen once it is off', () => {
  const device = new Device(60);
  device.run(10, costing(12));
  device.hertz = 30;
  expect(device.run(300, costing(12))).toBeGreaterThan(29.9);
  device.hertz = 60;
  device.run(10, costing(12));
  expect(device.changes).toEqual([]);
  device.run(10, costing(20));
  expect(device.changes).toEqual(['-shadows']);
});

test('under a battery saver, a device that misses 30 goes down only until it has 30', () => {
  const device = new Device(30);
  device.run(25, costing(40));
  expect(device.changes).toEqual(['-shadows']);
});

test('what is off stays off, and is no step', () => {
  const device = new Device(60, { off: ['shadows', 'clouds'] });
  expect(device.pace.quality).toMatchObject({ shadows: false, antialiasing: true, off: ['shadows', 'clouds'] });
  device.run(5, () => 50);
  device.run(300, fast);
  expect(device.changes).toEqual(['-antialiasing', '+antialiasing']);
});

test('another choice starts from its top, and the same one given again does not', () => {
  const device = new Device(60);
  device.run(30, () => 50);
  device.allowance = { ...device.allowance, off: [] };
  expect(device.pace.quality.resolution).toBe(0.5);
  device.allowance = { ...device.allowance, tier: 'ld' };
  expect(device.pace.quality).toMatchObject({ tier: 'ld', shadows: true, resolution: 1 });
});

test('a benchmark draws every frame at the whole quality', () => {
  const device = new Device(144, { fps: 30 });
  device.run(30, () => 100);
  device.pace.isFlatOut = true;
  expect([device.run(10, fast), device.pace.quality.shadows]).toEqual([expect.closeTo(144, 0), true]);
});

test('whatever the load does, quality goes down, up and down, and never up again', () => {
  const spells = fc.array(fc.tuple(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 2, max: 90 })), { minLength: 8 });
  fc.assert(fc.property(fc.constantFrom(...SCREENS), fc.constantFrom(30, 60), spells, (hertz, fps, loads) => {
    const device = new Device(hertz, { fps });
    let [course, last] = ['', costing(1)(device.pace.quality)];
    for (const [seconds, whole] of loads) {
      device.run(seconds, (quality) => {
        const share = costing(1)(quality);
        if (share !== last) course += share < last ? 'd' : 'u';
        last = share;
        return share * whole;
      });
    }
    expect(course).toMatch(/^d*u*d*$/);
  }), { ...SEEDED, numRuns: 30 });
});
