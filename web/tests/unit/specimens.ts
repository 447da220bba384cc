/** Random schemas, each with random values and the numbers that stand for them. */
import fc from 'fast-check';
import type { Arbitrary } from 'fast-check';
import type { Field, Shape } from '../../src/sdk/frames/shape';

export const SEEDED = { seed: 2, numRuns: 300 };

/** A value as a view sees it, the numbers of its record, and the sections of the collections inside it. */
export interface Sample {
  readonly value: unknown;
  readonly numbers: number[];
  readonly sections: number[];
}

export interface Specimen {
  readonly shape: Shape;
  readonly width: number;
  readonly samples: Arbitrary<Sample>;
}

interface Member extends Specimen, Field {}

export const real = fc.double({ noNaN: true, noDefaultInfinity: true });

const leaf = (value: unknown, ...numbers: number[]): Sample => ({ value, numbers, sections: [] });
const zeros = (count: number): number[] => new Array<number>(count).fill(0);
const total = (parts: readonly Specimen[]): number => parts.reduce((sum, { width }) => sum + width, 0);
const fieldsOf = (parts: Member[]): Field[] => parts.map(({ name, shape, audience }) => ({ name, shape, audience }));

function joined(value: unknown, parts: Sample[]): Sample {
  return { value, numbers: parts.flatMap((part) => part.numbers), sections: parts.flatMap((part) => part.sections) };
}

const LEAVES: Specimen[] = [
  { shape: { scalar: 'bool' }, width: 1, samples: fc.boolean().map((value) => leaf(value, Number(value))) },
  { shape: { scalar: 'tick' }, width: 1, samples: fc.nat().map((value) => leaf(value, value)) },
  { shape: { scalar: { float: 'exact' } }, width: 1, samples: real.map((value) => leaf(value, value)) },
  {
    shape: 'segment',
    width: 6,
    samples: fc.tuple(real, real, real, real, real, real).map(([x, y, z, u, v, w]) => {
      return leaf({ position: { x, y, z }, velocity: { x: u, y: v, z: w } }, x, y, z, u, v, w);
    }),
  },
];

function struct(members: Member[]): Specimen {
  const samples = fc.tuple(...members.map((member) => member.samples)).map((parts) => {
    const named = members.map((member, index) => ({ ...member, value: parts[index]?.value }));
    const shown = named.filter(({ audience }) => audience !== 'server');
    return joined(Object.fromEntries(shown.map(({ name, value }) => [name, value])), parts);
  });
  return { shape: { struct: { fields: fieldsOf(members) } }, width: total(members), samples };
}

function enumeration(variants: Member[][]): Specimen {
  const samples = variants.map((members, tag) => struct(members).samples.map(({ value, numbers }) => {
    const type = `variant${tag}`;
    const [before, after] = [total(variants.slice(0, tag).flat()), total(variants.slice(tag + 1).flat())];
    const shown = variants.flat().length === 0 ? type : { type, ...(value as object) };
    return leaf(shown, tag, ...zeros(before), ...numbers, ...zeros(after));
  }));
  const described = variants.map((members, tag) => ({ name: `variant${tag}`, fields: fieldsOf(members) }));
  return { shape: { enum: { variants: described } }, width: 1 + total(variants.flat()), samples: fc.oneof(...samples) };
}

function option({ shape, width, samples }: Specimen): Specimen {
  const some = samples.filter(({ value }) => value !== null).map(({ value, numbers }) => leaf(value, 1, ...numbers));
  const none = fc.constant(leaf(null, ...zeros(1 + width)));
  return { shape: { option: shape }, width: 1 + width, samples: fc.oneof(some, none) };
}

function array([item, len]: [Specimen, number]): Specimen {
  const items = fc.array(item.samples, { minLength: len, maxLength: len });
  const samples = items.map((parts) => joined(parts.map((part) => part.value), parts));
  return { shape: { array: { len, item: item.shape } }, width: len * item.width, samples };
}

function table(entity: Specimen): Specimen {
  const samples = fc.array(fc.tuple(fc.nat(), real, entity.samples), { maxLength: 3 }).map((rows) => ({
    value: rows.map(([id, drawnAt, { value }]) => ({ id, drawnAt, ghost: false, ...(value as object) })),
    numbers: [0],
    sections: [rows.length, ...rows.flatMap(([id, drawnAt, { numbers }]) => [id, drawnAt, ...numbers])],
  }));
  return { shape: { table: entity.shape }, width: 1, samples };
}

function members(parts: Arbitrary<Specimen>, audiences: Field['audience'][]): Arbitrary<Member[]> {
  return fc.array(fc.tuple(parts, fc.constantFrom(...audiences)), { maxLength: 4 }).map((picked) => {
    return picked.map(([part, audience], index) => ({ ...part, audience, name: `field${index}` }));
  });
}

function records(depth: number, audiences: Field['audience'][]): Arbitrary<Specimen> {
  const leaves = fc.constantFrom(...LEAVES);
  if (depth === 0) return leaves;
  const inner = records(depth - 1, audiences);
  return fc.oneof(
    leaves,
    members(inner, audiences).map(struct),
    fc.array(fc.oneof(fc.constant([]), members(inner, audiences)), { minLength: 1, maxLength: 3 }).map(enumeration),
    inner.map(option),
    fc.tuple(inner, fc.nat(3)).map(array),
  );
}

const AUDIENCES: Field['audience'][] = ['all', 'team', 'owner', 'server'];
const tables = members(records(2, AUDIENCES), AUDIENCES).map(struct).map(table);
const worldParts = fc.oneof(records(2, AUDIENCES), tables, members(tables, AUDIENCES).map(struct));

export const worlds = members(worldParts, AUDIENCES).map(struct);
/** Inputs and events. */
export const messages = records(3, ['all']);
