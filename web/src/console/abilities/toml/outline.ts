/** Where each value of a TOML file is written. */
import { ParseError, parseTOML } from 'toml-eslint-parser';
import type { AST } from 'toml-eslint-parser';
import type { Path, Table, Value } from './values';

/** As for any content file. */
const MAX_LENGTH = 4 << 20;
const MAX_DEPTH = 32;

/** A header with the keys under it, a key with its value, or an item of a list in brackets. */
export interface Piece {
  readonly path: Path;
  /** That of the table or list in whose text it stands. */
  readonly within: Path;
  readonly node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode;
  /** A header has none. */
  readonly value?: AST.TOMLContentNode;
}

/** In the order of the text. Throws an error that names the line, unless the text is TOML. */
export function outline(text: string): Piece[] {
  const pieces: Piece[] = [];
  const add = (piece: Piece): void => {
    const { path, node, value } = piece;
    if (path.length > MAX_DEPTH) throw new Error(`line ${node.loc.start.line}: it is over ${MAX_DEPTH} levels deep`);
    pieces.push(piece);
    const holder = value ?? node;
    if (holder.type === 'TOMLArray') {
      holder.elements.forEach((item, index) => add({ path: [...path, index], within: path, node: item, value: item }));
    } else if (holder.type === 'TOMLTable' || holder.type === 'TOMLInlineTable') {
      for (const entry of holder.body) addEntry(path, entry);
    }
  };
  const addEntry = (within: Path, node: AST.TOMLKeyValue): void => {
    const keys = node.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
    add({ path: [...within, ...keys], within, node, value: node.value });
  };
  for (const node of parse(text).body[0].body) {
    if (node.type === 'TOMLTable') add({ path: node.resolvedKey, within: [], node });
    else addEntry([], node);
  }
  return pieces;
}

export function read(text: string, pieces = outline(text)): Table {
  type Holder = Record<string | number, unknown>;
  // With no prototype, `constructor` and `__proto__` are keys like any other.
  const table = (): Holder => Object.create(null) as Holder;
  const root = table();
  for (const { path, value } of pieces) {
    path.reduce((holder, key, depth) => {
      const isLast = depth === path.length - 1;
      if (isLast && value?.type === 'TOMLValue') holder[key] = 'datetime' in value ? value.datetime : value.value;
      const holdsItems = isLast ? value?.type === 'TOMLArray' : typeof path[depth + 1] === 'number';
      return (holder[key] ??= holdsItems ? [] : table()) as Holder;
    }, root);
  }
  return root as Table;
}

/** What someone means by the text of a field: a number, a flag, a table or a list if it reads as one. */
export function typed(text: string): Value {
  if (/^\s*[+-]?(\d+\.?\d*|\.\d+)\s*$/.test(text) && Number.isFinite(Number(text))) return Number(text);
  try {
    return /^\s*([[{]|(true|false)\s*$)/.test(text) ? (read(`it = ${text}`).it ?? text) : text;
  } catch {
    return text;
  }
}

function parse(text: string): AST.TOMLProgram {
  if (text.length > MAX_LENGTH) throw new Error(`the file is over ${MAX_LENGTH >> 20} MiB`);
  try {
    return parseTOML(text, { tomlVersion: '1.1' });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new Error(`line ${error.lineNumber}: ${error.message}`, { cause: error });
  }
}
