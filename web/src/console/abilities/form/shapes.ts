/** What a game's JSON Schema asks for at each place of a file, in the terms of a form. */
import { isTable, valueAt } from '../toml/values';
import type { Table, Value } from '../toml/values';

/** As much of JSON Schema as `json_schema` writes. */
export interface Schema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Schema>>;
  readonly description?: string;
  readonly type?: string;
  readonly const?: string;
  readonly enum?: readonly string[];
  readonly anyOf?: readonly Schema[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: Schema;
  readonly maxItems?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | false;
}

export interface Key {
  readonly name: string;
  readonly schema: Schema;
  readonly isRequired: boolean;
}

/** One of the tables that may stand at a place, such as the exit `after` or the condition `not`. */
export interface Kind {
  readonly name: string;
  /** The key that holds the name. A combination of conditions has none. */
  readonly tag: string | undefined;
  readonly help: string | undefined;
  readonly keys: readonly Key[];
  /** Whether its name alone may stand for it. */
  readonly isBare: boolean;
}

export type Shape =
  | { readonly is: 'text' | 'time' | 'flag' | 'call' | 'anything' }
  | { readonly is: 'number'; readonly least: number; readonly most: number }
  | { readonly is: 'choice'; readonly names: readonly string[] }
  | { readonly is: 'list'; readonly item: Schema; readonly most: number }
  | { readonly is: 'named'; readonly entry: Schema }
  | { readonly is: 'table'; readonly keys: readonly Key[] }
  | { readonly is: 'block'; readonly kinds: readonly Kind[] };

const PARTS = ['start', 'charges', 'timers', 'timer', 'exits', 'components', 'hud', 'bot', 'parameters', 'steps'];
/** These keys come last, in this order. The schema itself has them by the alphabet. */
const LAST = [...PARTS, 'to', 'spend', 'lasting', 'every', 'for', 'repeat', 'with', 'on_hit', 'if'];

export function shapeOf(root: Schema, schema: Schema): Shape {
  const defined = schema.$ref?.split('/').at(-1);
  if (defined === 'time' || defined === 'flag' || defined === 'call') return { is: defined };
  if (defined) return shapeOf(root, root.$defs?.[defined] ?? {});
  const { anyOf, items, properties, type } = schema;
  if (anyOf?.some((option) => option.properties)) return { is: 'block', kinds: kindsOf(anyOf) };
  // Any other option is a parameter.
  if (anyOf) return shapeOf(root, anyOf[0] ?? {});
  if (schema.enum) return { is: 'choice', names: schema.enum };
  if (items) return { is: 'list', item: items, most: schema.maxItems ?? Infinity };
  if (properties) return { is: 'table', keys: keysOf(schema) };
  if (type === 'object') return { is: 'named', entry: schema.additionalProperties || {} };
  if (type === 'number' || type === 'integer') {
    return { is: 'number', least: schema.minimum ?? -Infinity, most: schema.maximum ?? Infinity };
  }
  return { is: type === 'string' ? 'text' : type === 'boolean' ? 'flag' : 'anything' };
}

export function kindOf(kinds: readonly Kind[], value: Value): Kind | undefined {
  if (!isTable(value)) return kinds.find(({ name, isBare }) => isBare && name === value);
  return kinds.find(({ name, tag }) => (tag ? valueAt(value, [tag]) === name : Object.hasOwn(value, name)));
}

/** A value to begin with. `suggest` knows the names that the file has for a key. */
export function blankOf(root: Schema, schema: Schema, key: string, suggest: Suggest): Value {
  const [shape, suggested] = [shapeOf(root, schema), suggest(key)];
  switch (shape.is) {
    case 'text':
    case 'call': return suggested ?? key;
    case 'time': return '1s';
    case 'flag': return true;
    case 'anything': return 1;
    case 'number': return Math.min(Math.max(1, shape.least), shape.most);
    case 'choice': return shape.names[0] ?? '';
    case 'list': return [];
    case 'named': return {};
    case 'table': return filled(root, shape.keys, {}, suggest);
    case 'block': return shape.kinds[0] ? recast(root, shape.kinds[0], {}, suggest) : '';
  }
}

export type Suggest = (key: string) => string | undefined;

/** A block as another kind. It keeps the keys that both kinds have. */
export function recast(root: Schema, { name, tag, keys, isBare }: Kind, old: Value, suggest: Suggest): Value {
  if (isBare) return name;
  // `all` and `any` take over each other's terms.
  const terms = valueAt(old, ['all']) ?? valueAt(old, ['any']);
  return { ...(tag && { [tag]: name }), ...filled(root, keys, terms ? { all: terms, any: terms } : old, suggest) };
}

function filled(root: Schema, keys: readonly Key[], old: Value, suggest: Suggest): Table {
  return Object.fromEntries(keys.flatMap(({ name, schema, isRequired }) => {
    const value = valueAt(old, [name]) ?? (isRequired ? blankOf(root, schema, name, suggest) : undefined);
    return value === undefined ? [] : [[name, value]];
  }));
}

function keysOf({ properties = {}, required = [] }: Schema): Key[] {
  const keys = Object.entries(properties).map(([name, schema]) => {
    return { name, schema, isRequired: required.includes(name) };
  });
  const rank = ({ name, isRequired }: Key): number => LAST.indexOf(name) - Number(isRequired) / 2;
  return keys.sort((one, other) => rank(one) - rank(other));
}

function kindsOf(options: readonly Schema[]): Kind[] {
  const bare = options.flatMap((option) => option.enum ?? []);
  return options.filter(({ properties }) => properties).map((option) => {
    const all = keysOf(option);
    const tag = all.find(({ schema }) => schema.const !== undefined);
    const [name, keys] = [tag?.schema.const ?? all[0]?.name ?? '', all.filter((key) => key !== tag)];
    return { name, tag: tag?.name, help: tag?.schema.description, keys, isBare: bare.includes(name) && !keys[0] };
  });
}
