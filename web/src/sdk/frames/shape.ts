/** A game's types as its wasm describes them. The Rust side is `matchlock_wire::Shape`. */

export interface Shapes {
  readonly world: Shape;
  readonly input: Shape;
  readonly event: Shape;
}

export type Shape =
  | 'segment'
  | 'opaque'
  | { readonly scalar: string | object }
  | { readonly struct: { readonly fields: readonly Field[] } }
  | { readonly enum: { readonly variants: readonly Variant[] } }
  | { readonly option: Shape }
  | { readonly array: { readonly len: number; readonly item: Shape } }
  | { readonly table: Shape };

export interface Field {
  readonly name: string;
  readonly shape: Shape;
  readonly audience: 'all' | 'team' | 'owner' | 'server';
}

export interface Variant {
  readonly name: string;
  readonly fields: readonly Field[];
}

/** A position and a velocity. */
const SEGMENT_WIDTH = 6;

/** How many numbers a value of this shape takes in its record. */
export function widthOf(shape: Shape): number {
  if (shape === 'segment') return SEGMENT_WIDTH;
  if (shape === 'opaque') return 0;
  if ('struct' in shape) return widthOfFields(shape.struct.fields);
  if ('enum' in shape) return 1 + widthOfFields(shape.enum.variants.flatMap((variant) => variant.fields));
  if ('option' in shape) return 1 + widthOf(shape.option);
  if ('array' in shape) return shape.array.len * widthOf(shape.array.item);
  return 1;
}

function widthOfFields(fields: readonly Field[]): number {
  return fields.reduce((width, field) => width + widthOf(field.shape), 0);
}

/** A view sees such an enum as a string, and any other as an object with a `type`. */
export function isPlain(variants: readonly Variant[]): boolean {
  return variants.every((variant) => variant.fields.length === 0);
}

/** Pairs each field with where it starts in its struct or variant. */
export function placeFields(fields: readonly Field[]): [Field, number][] {
  return place(fields, 0, (field) => widthOf(field.shape));
}

/** Pairs each variant with where its fields start in the enum. They lie side by side, after the tag. */
export function placeVariants(variants: readonly Variant[]): [Variant, number][] {
  return place(variants, 1, (variant) => widthOfFields(variant.fields));
}

function place<Part>(parts: readonly Part[], start: number, width: (part: Part) => number): [Part, number][] {
  let next = start;
  return parts.map((part) => {
    const offset = next;
    next += width(part);
    return [part, offset];
  });
}

const VECTOR: Shape = structOf(['x', 'y', 'z'], { scalar: 'float' });

/** What a view sees of a segment. */
export const FLIGHT: Shape = structOf(['position', 'velocity'], VECTOR);

function structOf(names: readonly string[], shape: Shape): Shape {
  return { struct: { fields: names.map((name) => ({ name, shape, audience: 'all' })) } };
}
