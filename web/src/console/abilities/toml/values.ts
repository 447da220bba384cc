/** What a TOML file holds, and how a value is written. */

export type Value = string | number | boolean | readonly Value[] | Table;
export interface Table {
  readonly [key: string]: Value;
}
export type Path = readonly (string | number)[];

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function isTable(value: Value | undefined): value is Table {
  return typeof value === 'object' && !isList(value);
}

export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  const child = (value: Value | undefined, key: string | number): Value | undefined => {
    if (typeof key === 'number') return isList(value) ? value[key] : undefined;
    return isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  };
  return path.reduce(child, root);
}

/** None, unless there is a table at the path. */
export function entriesAt(root: Value | undefined, ...path: Path): [string, Value][] {
  const table = valueAt(root, path);
  return isTable(table) ? Object.entries(table) : [];
}

export function keysAt(root: Value | undefined, ...path: Path): string[] {
  return entriesAt(root, ...path).map(([key]) => key);
}

/** None, unless there is a list at the path. */
export function itemsAt(root: Value | undefined, ...path: Path): readonly Value[] {
  const list = valueAt(root, path);
  return isList(list) ? list : [];
}

export function startsWith(path: Path, start: Path): boolean {
  return start.every((key, depth) => path[depth] === key);
}

export function isSame(one: Path, other: Path): boolean {
  return one.length === other.length && startsWith(one, other);
}

/** On one line. */
export function written(value: Value): string {
  if (typeof value === 'string') return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'number') {
    const isHuge = Math.abs(value) > Number.MAX_SAFE_INTEGER;
    return (isHuge ? value.toExponential() : String(value)).replace('Infinity', 'inf').replace('NaN', 'nan');
  }
  if (isList(value)) return `[${value.map(written).join(', ')}]`;
  const entries = Object.entries(value).map(([key, inner]) => assignment([key], inner));
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

/** A string as it is, and anything else as it is written. */
export function shown(value: Value | undefined): string {
  return typeof value === 'object' ? written(value) : String(value ?? '');
}

export function assignment(path: Path, value: Value): string {
  return `${dotted(path)} = ${written(value)}`;
}

/** A header names no place in a list: it means the last. */
export function dotted(path: Path): string {
  const keys = path.filter((key) => typeof key === 'string');
  return keys.map((key) => (/^[\w-]+$/.test(key) ? key : written(key))).join('.');
}
