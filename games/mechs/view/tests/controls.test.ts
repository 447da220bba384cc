import { expect, test } from 'vitest';
import { combine } from '../src/controls/actions';
import { Aim } from '../src/controls/aim';
import { Buttons } from '../src/controls/buttons';
import { readPad } from '../src/controls/gamepad';
import { readKeys } from '../src/controls/keyboard';
import { BayChoice, ordersOf } from '../src/controls/orders';
import { readStick } from '../src/controls/touch';
import { TurnKeys } from '../src/controls/turn-keys';
import { directionOf } from '../src/maths/vector';
import { after, battleOf, pilot } from './frames';

const LEVEL = { yaw: 0, pitch: 0 };
const CHOOSING = { type: 'choosing', earliest: after(1), latest: after(5) } as const;
const HANGAR = battleOf({ pilots: [pilot(0, { status: CHOOSING })] }).hangar;

const keys = (...codes: string[]) => readKeys(new Set(codes));

test('a diagonal is no faster than a straight line, and opposite keys cancel', () => {
  const { forward, strafe } = combine([keys('KeyW', 'KeyD')]);
  expect(forward).toBeCloseTo(Math.SQRT1_2);
  expect(strafe).toBeCloseTo(Math.SQRT1_2);
  expect(keys('KeyW', 'KeyS').forward).toBe(0);
});

test('Space fires every weapon, and a digit fires one', () => {
  expect(ordersOf(keys('Space'), LEVEL, null).triggers).toEqual([true, true, true]);
  expect(ordersOf(keys('Digit2'), LEVEL, null).triggers).toEqual([false, true, false]);
});

test('a tap between two polls counts once', () => {
  const buttons = new Buttons<string>();
  buttons.press('fire');
  buttons.release('fire');
  expect([buttons.poll().size, buttons.poll().size]).toEqual([1, 0]);
});

test('an arrow key turns the same angle however often it is polled, even past its release', () => {
  const turned = (polls: readonly number[]): number => {
    const arrows = new TurnKeys('ArrowLeft', 'ArrowRight');
    arrows.press('ArrowLeft', 0);
    const early = polls.reduce((sum, time) => sum + arrows.take(time), 0);
    arrows.release('ArrowLeft', 500);
    return early + arrows.take(2000);
  };
  expect(turned([])).toBeGreaterThan(0.5);
  expect(turned([10, 20, 300, 490])).toBeCloseTo(turned([]));
  expect(turned([900])).toBeCloseTo(turned([]));
});

test('turning left from the first heading faces -X, and the aim cannot tip over', () => {
  const aim = new Aim();
  aim.turn(Math.PI / 2, 10);
  expect(directionOf(aim).x).toBeLessThan(-0.5);
  expect(aim.pitch).toBeLessThan(Math.PI / 2);
});

test('a resting gamepad drifts nowhere, and pushed sticks go their way', () => {
  expect(readPad({ axes: [0.1, -0.05, 0.08, 0.1], buttons: [] })).toMatchObject({ forward: 0, strafe: 0, turn: 0 });
  const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === 7 }));
  const pushed = readPad({ axes: [0, -1, 1, 0], buttons });
  expect(pushed).toMatchObject({ forward: 1, turn: -1, actions: new Set(['fire']) });
});

test('the thumb stick ignores a tremble, and is at full speed beyond its rim', () => {
  expect(readStick(2, -3)).toEqual({ forward: 0, strafe: 0 });
  expect(readStick(0, -24).forward).toBeCloseTo(0.5);
  expect(readStick(300, 0).strafe).toBe(1);
});

test('a chosen bay is asked for until the mech arrives, and its key fires nothing', () => {
  const choice = new BayChoice();
  choice.update(HANGAR, keys('Digit3').actions);
  expect(ordersOf(keys('Digit3'), LEVEL, choice.bay)).toMatchObject({ deploy: 2, triggers: [false, false, false] });
  choice.update(HANGAR, keys().actions);
  expect(choice.bay).toBe(2);
  choice.update(null, keys().actions);
  expect(choice.bay).toBeNull();
});

test('neither a trigger still held at a death nor a spent bay chooses a mech', () => {
  const choice = new BayChoice();
  choice.update(null, keys('Digit2').actions);
  choice.update(HANGAR, keys('Digit2').actions);
  choice.update(HANGAR, keys('Digit1').actions);
  expect(choice.bay).toBeNull();
});
