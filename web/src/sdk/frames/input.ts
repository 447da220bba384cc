/** Turns what a view's `input()` returns into the numbers of a record. */
import { FLIGHT, isPlain, placeFields, placeVariants, widthOf } from './shape';
import type { Field, Shape, Variant } from './shape';

type Write = (value: unknown, values: number[], at: number) => void;

/** The encoder throws, naming the field, if an input is not of this shape. The client brings numbers into range. */
export function inputEncoder(shape: Shape): (input: unknown) => number[] {
  const write = writer(shape, 'input');
  const width = widthOf(shape);
  return (input) => {
    const values = new Array<number>(width).fill(0);
    write(input, values, 0);
    return values;
  };
}

function writer(shape: Shape, path: string): Write {
  if (shape === 'segment') return writer(FLIGHT, path);
  if (shape === 'opaque') return () => undefined;
  if ('struct' in shape) return fieldsWriter(shape.struct.fields, path);
  if ('enum' in shape) return enumWriter(shape.enum.variants, path);
  if ('array' in shape) return arrayWriter(shape.array.len, shape.array.item, path);
  if ('option' in shape) {
    const write = writer(shape.option, path);
    return (value, values, at) => {
      if (value === null || value === undefined) return;
      values[at] = 1;
      write(value, values, at + 1);
    };
  }
  const type = 'scalar' in shape && shape.scalar === 'bool' ? 'boolean' : 'number';
  return (value, values, at) => {
    if (typeof value !== type) throw mismatch(path, `a ${type}`);
    values[at] = Number(value);
  };
}

function fieldsWriter(fields: readonly Field[], path: string): Write {
  const writers = placeFields(fields).map(([{ name, shape }, offset]) => {
    return { name, offset, write: writer(shape, `${path}.${name}`) };
  });
  return (value, values, at) => {
    for (const { name, offset, write } of writers) write(member(value, name, path), values, at + offset);
  };
}

function enumWriter(variants: readonly Variant[], path: string): Write {
  const plain = isPlain(variants);
  const writers = placeVariants(variants).map(([{ name, fields }, offset], tag) => {
    return { name, tag, offset, write: fieldsWriter(fields, path) };
  });
  return (value, values, at) => {
    const chosen = plain ? value : member(value, 'type', path);
    const variant = writers.find(({ name }) => name === chosen);
    if (!variant) {
      throw mismatch(plain ? path : `${path}.type`, `one of ${writers.map(({ name }) => `'${name}'`).join(', ')}`);
    }
    values[at] = variant.tag;
    variant.write(value, values, at + variant.offset);
  };
}

function arrayWriter(length: number, item: Shape, path: string): Write {
  const writers = Array.from({ length }, (_, index) => writer(item, `${path}[${index}]`));
  const stride = widthOf(item);
  return (value, values, at) => {
    if (!Array.isArray(value) || value.length !== length) throw mismatch(path, `an array of ${length}`);
    for (const [index, write] of writers.entries()) write(value[index], values, at + index * stride);
  };
}

function member(value: unknown, name: string, path: string): unknown {
  if (typeof value !== 'object' || value === null) throw mismatch(path, 'an object');
  return (value as Record<string, unknown>)[name];
}

function mismatch(path: string, expected: string): TypeError {
  return new TypeError(`The view's ${path} must be ${expected}.`);
}
