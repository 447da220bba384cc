import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressOf, CAMERAS, placeOf } from '../../src/pages/address';
import { momentsOf, thinned } from '../../src/pages/viewer/moments';
import { Playhead } from '../../src/pages/viewer/playhead';
import { spreadOf } from '../../src/pages/viewer/timing';
import { filled } from '../../src/sdk/replay/content';
import type { Mark } from '../../src/sdk/replay/protocol';
import { Rig } from '../../src/sdk/replay/rig';
import { SEEDED } from './specimens';

function playheadAt(tick: number): Playhead {
  const playhead = new Playhead(30);
  playhead.range.value = [30, 330];
  playhead.seek(tick);
  expect(playhead.advance(1), 'a jump is a frame of no speed').toBe(0);
  return playhead;
}

test('time runs at the chosen speed both ways, and stops at either end', () => {
  const playhead = playheadAt(60);
  playhead.speed.value = 0.1;
  expect([playhead.advance(1), playhead.tick.value]).toEqual([0.1, 63]);
  playhead.speed.value = 8;
  playhead.reverse();
  expect([playhead.advance(0.125), playhead.tick.value]).toEqual([-8, 33]);
  expect([playhead.advance(1), playhead.tick.value, playhead.playing.value]).toEqual([0, 30, false]);
  playhead.toggle();
  expect([playhead.advance(9), playhead.tick.value, playhead.playing.value]).toEqual([0, 330, false]);
  playhead.toggle();
  expect([playhead.tick.value, playhead.playing.value]).toEqual([30, true]);
});

test('the end of a growing file is waited at', () => {
  const playhead = playheadAt(320);
  playhead.growing.value = true;
  playhead.advance(1);
  playhead.range.value = [30, 450];
  expect([playhead.advance(1), playhead.tick.value]).toEqual([1, 360]);
});

test('a step pauses on the next whole tick', () => {
  const playhead = playheadAt(60.4);
  const ticks = ([1, 1, -1, -1] as const).map((direction) => {
    playhead.step(direction);
    return playhead.tick.value;
  });
  expect([ticks, playhead.playing.value]).toEqual([[61, 62, 61, 60], false]);
});

test('a link leads back to its tick, its seat and its camera', () => {
  const cues = fc.tuple(fc.nat(2 ** 24), fc.integer({ min: 10, max: 128 }), fc.nat(127), fc.constantFrom(...CAMERAS));
  fc.assert(fc.property(cues, ([tick, rate, seat, camera]) => {
    const place = placeOf(addressOf({ page: 'replay', id: '7', cue: { time: tick / rate, seat, camera } }).slice(1));
    const { time, ...rest } = place.page === 'replay' ? place.cue : expect.unreachable();
    expect(Math.floor(Number(time) * rate + 1e-6)).toBe(tick);
    expect({ camera: 'own', ...rest }).toEqual({ seat, camera });
  }), SEEDED);
});

test('what makes no sense in a link is left out', () => {
  const nonsense = fc.constantFrom('', '-1', 'NaN', '1e999', 'Infinity', '0x1', '1,5', '__proto__', '9'.repeat(400));
  fc.assert(fc.property(nonsense, nonsense, nonsense, (t, seat, camera) => {
    const query = new URLSearchParams({ replay: '7', t, seat, camera });
    expect(placeOf(`?${query}`)).toEqual({ page: 'replay', id: '7', cue: {} });
  }), SEEDED);
});

test('older content keeps its own values, and takes the fields that it lacks', () => {
  const stored = { guns: [{ name: 'b', harm: 1 }, { name: 'gone', harm: 2 }], shape: { box: 1 }, none: null };
  const guns = [{ name: 'a', harm: 7, heat: 3 }, { name: 'b', harm: 8, heat: 4 }, { name: 'c', harm: 9, heat: 5 }];
  expect(filled(stored, { guns, shape: { ramp: 2 }, none: { a: 1 }, sky: 'dusk' })).toEqual({
    guns: [{ name: 'b', harm: 1, heat: 4 }, { name: 'gone', harm: 2, heat: 4 }],
    shape: { box: 1 },
    none: null,
    sky: 'dusk',
  });
});

test('filling never changes what is stored', () => {
  fc.assert(fc.property(fc.jsonValue(), fc.jsonValue(), (stored, present) => {
    expect(filled(stored, stored)).toEqual(stored);
    expect({ content: filled(stored, present) }).toMatchObject({ content: stored });
  }), SEEDED);
});

test('marks are named, and a crowd of them leaves the most notable', () => {
  const roster = [{ name: 'Player 1', team: 0, bot: false }, { name: 'Bot 2', team: 1, bot: true }];
  const marks: Mark[] = [
    { tick: 9000, type: 'highlight', name: 'own_goal', seat: 99, victim: null },
    { tick: 10, type: 'highlight', name: 'kill', seat: 0, victim: 1 },
    { tick: 11, type: 'bookmark', seat: 0, note: 'fell through' },
    { tick: 12, type: 'joined' },
  ];
  const moments = momentsOf(marks, roster);
  expect(moments.map(({ label }) => label)).toEqual([
    'Kill by Player 1 against Bot 2',
    'Bookmark by Player 1: fell through',
    'Own goal',
  ]);
  expect(thinned(moments, [0, 18_000]).map(({ kind }) => kind)).toEqual(['bookmark', 'other']);
});

test('a free camera starts where the view was, and flies where it looks', () => {
  const rig = new Rig({ space: 'solid', speed: 10 });
  rig.start('free', { position: { x: 1, y: 2, z: 3 }, yaw: Math.PI / 2, pitch: 0, zoom: 1 });
  rig.steer('free', { fly: [0.2, 1, 0.5] });
  const position = { x: expect.closeTo(-9), y: expect.closeTo(7), z: expect.closeTo(1) };
  expect(rig.camera('free', null)).toMatchObject({ position });
});

test('a flat camera pans less as it zooms in, and never turns', () => {
  const rig = new Rig({ space: 'flat', speed: 20 });
  rig.steer('free', { near: 1 });
  rig.steer('free', { turn: [0.5, -1] });
  expect(rig.camera('free', 0)).toEqual({ type: 'free', yaw: 0, pitch: 0, zoom: 2, position: { x: -5, y: 10, z: 0 } });
});

test('times are summed up by their ranks', () => {
  const times = Array.from({ length: 200 }, (_, index) => 200 - index);
  expect(spreadOf(times)).toEqual({ count: 200, mean: 100.5, median: 100, p95: 190, p99: 198, worst: 200 });
  expect(spreadOf([])).toBeNull();
});
