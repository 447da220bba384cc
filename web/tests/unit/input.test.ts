import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inputEncoder } from '../../src/sdk/frames/input';
import type { Field, Shape } from '../../src/sdk/frames/shape';
import { messages, SEEDED } from './specimens';

const field = (name: string, shape: Shape): Field => ({ name, shape, audience: 'all' });

const encodeOrders = inputEncoder({
  struct: {
    fields: [
      field('yaw', { scalar: { float: 'exact' } }),
      field('triggers', { array: { len: 2, item: { scalar: 'bool' } } }),
      field('stance', { enum: { variants: ['stand', 'crouch'].map((name) => ({ name, fields: [] })) } }),
    ],
  },
});

test('any input of any schema becomes the numbers of its record', () => {
  const inputs = messages.chain(({ shape, samples }) => fc.tuple(fc.constant(shape), samples));
  fc.assert(fc.property(inputs, ([shape, { value, numbers }]) => {
    expect(inputEncoder(shape)(value)).toEqual(numbers);
  }), SEEDED);
});

test('anything else is encoded in full or refused by name', () => {
  fc.assert(fc.property(messages, fc.anything(), ({ shape, width }, anything) => {
    let encoded: number[];
    try {
      encoded = inputEncoder(shape)(anything);
    } catch (error) {
      expect(String(error)).toMatch(/The view's input\S* must be/);
      return;
    }
    expect(encoded).toHaveLength(width);
  }), SEEDED);
});

test.each([
  [{ yaw: undefined }, "The view's input.yaw must be a number."],
  [{ triggers: [true] }, "The view's input.triggers must be an array of 2."],
  [{ triggers: [true, 1] }, "The view's input.triggers[1] must be a boolean."],
  [{ stance: 'lie' }, "The view's input.stance must be one of 'stand', 'crouch'."],
])('a mistake in %o is named', (mistake, message) => {
  expect(() => encodeOrders({ yaw: 0, triggers: [true, false], stance: 'stand', ...mistake })).toThrow(message);
});
