import { expect, test } from 'vitest';
import { AbridgedFrames } from '../../src/sdk/frames/abridged';
import { FrameDecoder } from '../../src/sdk/frames/decoder';

const SHAPES = { world: { struct: { fields: [] } }, event: { scalar: 'float' } };

/** An event's one value is ten times its id. */
function frame(age: number, listed: number[], fresh: number[]): Float64Array {
  return Float64Array.of(
    ...[listed.length, ...listed.flatMap((id) => [id, age])],
    ...[7, 0, 0, 0, -1, 1, 0, 7],
    ...[fresh.length, ...fresh.flatMap((id) => [id, age, id * 10])],
  );
}

test('an event grows older for as long as it is listed, though the frame that brought it was never drawn', () => {
  const frames = new AbridgedFrames(new FrameDecoder(SHAPES));
  expect(frames.newest()).toBeNull();
  frames.receive(frame(0, [2, 1, 3], [2, 1, 3]));
  frames.receive(frame(1, [1, 4], [4]));
  expect(frames.newest()?.events).toEqual([{ id: 1, age: 1, event: 10 }, { id: 4, age: 1, event: 40 }]);
  frames.receive(frame(2, [4], []));
  expect(frames.newest()).toMatchObject({ tick: 7, events: [{ id: 4, age: 2, event: 40 }] });
  frames.receive(frame(3, [], []));
  expect(frames.newest()?.events).toEqual([]);
});
