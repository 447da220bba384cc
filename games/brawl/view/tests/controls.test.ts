import { expect, test } from 'vitest';
import { readPad } from '../src/controls/gamepad';
import { readKeys } from '../src/controls/keyboard';
import { Orders } from '../src/controls/orders';
import { dragged } from '../src/controls/pointers';

test('keys walk with y down the screen, and the heading is kept at rest', () => {
  const orders = new Orders();
  expect(orders.take([readKeys(['KeyS', 'ArrowRight', 'Space', 'KeyE'])], 0)).toEqual({
    heading: Math.PI / 4,
    walk: true,
    strike: true,
    skills: [false, true, false],
    choose: null,
  });
  expect(orders.take([readKeys(['KeyA', 'KeyD'])], 5)).toMatchObject({ heading: Math.PI / 4, walk: false });
});

test('a choice is held for some ticks, counts once while its key is down, and is let go before the next', () => {
  const orders = new Orders();
  const presses = [[0, 'Digit2'], [100, 'Digit2'], [400, 'Digit2'], [500, 'Digit1'], [550, 'Digit3'], [700], [750]];
  const choices = presses.map(([now, ...keys]) => orders.take([readKeys(keys.map(String))], Number(now)).choose);
  expect(choices).toEqual([1, 1, null, 0, 0, null, 2]);
});

test('a stick that drifts does not walk', () => {
  const buttons = [true, false, true].map((pressed) => ({ pressed }));
  expect(readPad({ axes: [0.1, -0.2], buttons })).toEqual({ way: null, actions: ['strike', 'skill1'] });
  expect(readPad({ axes: [0, -1], buttons: [] }).way).toEqual({ x: 0, y: -1 });
});

test("a thumb's stick follows it only once it is out of reach", () => {
  const start = { base: { x: 100, y: 100 }, thumb: { x: 100, y: 100 } };
  expect([130, 300].map((x) => dragged(start, { x, y: 100 }).base.x)).toEqual([100, 256]);
});
