import { expect, test } from 'vitest';
import { fileOf, mayHaveGrown } from '../../src/sdk/replay/archive';

const [log, file] = [{ id: '7', log: true }, { id: '7', log: false }];

test('a summary names the file that it counts', () => {
  expect([log, file].map(fileOf)).toEqual(['/v1/replays/7/log', '/v1/replays/7/file']);
});

test.each([
  ['a log that has grown', log, { ...log, live: true, bytes: 101 }, true],
  ['a log that has not', log, { ...log, live: true, bytes: 100 }, false],
  ['a log whose match now has a shorter replay', log, { ...file, live: false, bytes: 10 }, true],
  ['a finished replay that is all here', file, { ...file, live: false, bytes: 100 }, false],
])('with 100 bytes of %s, asking for more is worth it or not', (_, begun, newest, expected) => {
  expect(mayHaveGrown(begun, 100, newest)).toBe(expected);
});
