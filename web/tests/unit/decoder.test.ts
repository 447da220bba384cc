import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FrameDecoder } from '../../src/sdk/frames/decoder';
import type { Shape } from '../../src/sdk/frames/shape';
import { messages, real, SEEDED, worlds } from './specimens';

const MISFIT = /does not fit the game's schema/;
const NOTHING: Shape = { struct: { fields: [] } };

/** A random schema, with two of its frames. */
const games = fc.tuple(worlds, messages).chain(([world, event]) => {
  const events = fc.array(fc.tuple(fc.nat(), real, event.samples), { maxLength: 3 });
  const frame = fc.tuple(world.samples, events).map(([state, recent]) => ({
    world: state.value,
    events: recent.map(([id, age, { value }]) => ({ id, age, event: value })),
    flat: Float64Array.from([
      ...[90.5, 3, 0, 12.25, 40],
      ...[1, 0, 90.5, ...state.numbers],
      ...state.sections,
      ...[recent.length, ...recent.flatMap(([id, age, { numbers }]) => [id, age, ...numbers])],
    ]),
  }));
  return fc.record({ shapes: fc.constant({ world: world.shape, event: event.shape }), first: frame, second: frame });
});

test('any frame of any schema decodes to its values, and a later frame leaves it alone', () => {
  const header = { tick: 90.5, seat: 3, secondsToStart: 0, secondsLeft: 12.25, ping: 40 };
  fc.assert(fc.property(games, ({ shapes, first, second }) => {
    const decoder = new FrameDecoder(shapes);
    const decoded = [decoder.decode(first.flat), decoder.decode(second.flat)];
    expect(decoded).toEqual([first, second].map(({ world, events }) => ({ ...header, world, events })));
  }), SEEDED);
});

test('a frame that is cut short or runs on is refused', () => {
  fc.assert(fc.property(games, fc.nat(), ({ shapes, first: { flat } }, cut) => {
    const decoder = new FrameDecoder(shapes);
    expect(() => decoder.decode(flat.slice(0, cut % flat.length))).toThrow(MISFIT);
    expect(() => decoder.decode(Float64Array.of(...flat, 0))).toThrow(MISFIT);
  }), SEEDED);
});

test('a damaged frame decodes or is refused, and the next one is whole', () => {
  const damage = fc.oneof(fc.double(), fc.integer({ min: -2, max: 9 }), fc.constant(2 ** 40));
  fc.assert(fc.property(games, fc.nat(), damage, ({ shapes, first, second }, at, number) => {
    const decoder = new FrameDecoder(shapes);
    try {
      decoder.decode(first.flat.with(at % first.flat.length, number));
    } catch (error) {
      expect(String(error)).toMatch(MISFIT);
    }
    expect(decoder.decode(second.flat).world).toEqual(second.world);
  }), SEEDED);
});

test('an onlooker without a network has no seat and no ping', () => {
  const decoder = new FrameDecoder({ world: NOTHING, event: NOTHING });
  expect(decoder.decode(Float64Array.of(7, -1, 0, 0, -1, 1, 0, 7, 0))).toMatchObject({ seat: null, ping: null });
});

test('an entity is a ghost by its table and id, for one frame', () => {
  const fields = ['cats', 'dogs'].map((name) => ({ name, shape: { table: NOTHING }, audience: 'all' as const }));
  const decoder = new FrameDecoder({ world: { struct: { fields } }, event: NOTHING });
  const flat = Float64Array.of(7, 0, 0, 0, -1, ...[1, 0, 7, 0, 0], ...[1, 4, 7], ...[2, 4, 7, 5, 7], 0);
  const [seen, ghost] = [{ ghost: false }, { ghost: true }];
  expect(decoder.decode(flat, [[2, 4]]).world).toMatchObject({ cats: [seen], dogs: [ghost, seen] });
  expect(decoder.decode(flat).world).toMatchObject({ dogs: [seen, seen] });
});

test('an opaque field takes no numbers, and is not in the world', () => {
  const field = (name: string, shape: Shape) => ({ name, shape, audience: 'all' as const });
  const world = { struct: { fields: [field('physics', 'opaque'), field('score', { scalar: 'float' })] } };
  const flat = Float64Array.from([...[1, 0, 0, 9, 40], ...[1, 0, 1, 7], ...[0]]);
  expect(new FrameDecoder({ world, event: NOTHING }).decode(flat).world).toStrictEqual({ score: 7 });
});
