/** Changes to a TOML file that leave the rest of its text as it is: comments, order and layout. */
import type { AST } from 'toml-eslint-parser';
import { commentsStart, indentOf, lineEnd, lineStart, splice, standsAlone, withComma } from './lines';
import type { Range } from './lines';
import { outline, read } from './outline';
import type { Piece } from './outline';
import { assignment, dotted, isList, isSame, isTable, startsWith, valueAt, written } from './values';
import type { Path, Table, Value } from './values';

type Bracketed = AST.TOMLArray | AST.TOMLInlineTable;

/** A list of tables that grows past this column gets a line for each. */
const WIDTH = 100;

/** Makes the tables on the way to it. A number at the end of the path may be a list's length. */
export function put(text: string, path: Path, value: Value): string {
  const pieces = outline(text);
  const [root, parent] = [read(text, pieces), path.slice(0, -1)];
  const [old, holder, key = ''] = [valueAt(root, path), valueAt(root, parent), path.at(-1)];
  if (old !== undefined && written(old) === written(value)) return text;
  const own = pieces.find((piece) => isSame(piece.path, path));
  if (own?.value) return splice(text, [own.value.range, written(value)]);
  const hasHeaders = isList(holder) && !pieces.some((piece) => isSame(piece.path, parent));
  // Under headers, a list can hold only tables.
  if (hasHeaders && !isTable(value)) return put(text, parent, holder.toSpliced(Number(key), 1, value));
  if (old === undefined) {
    if (holder !== undefined) return insert(text, pieces, path, value);
    return put(text, parent, typeof key === 'number' ? [value] : { [key]: value });
  }
  if (!isTable(old) || !isTable(value)) return put(remove(text, path), path, value);
  const filled = Object.entries(value).reduce((whole, [name, inner]) => put(whole, [...path, name], inner), text);
  const surplus = Object.keys(old).filter((name) => !Object.hasOwn(value, name));
  return surplus.reduce((whole, name) => remove(whole, [...path, name]), filled);
}

/** The comments above a header go with it. The table or list that held it stays, even if it is then empty. */
export function remove(text: string, path: Path): string {
  const isItem = typeof path.at(-1) === 'number';
  const going = outline(text).filter((piece) => startsWith(piece.path, path) && !startsWith(piece.within, path));
  const inBrackets = going.find((piece) => bracketsAround(piece));
  if (inBrackets && going.length > 1) return remove(dropItem(text, inBrackets), path);
  const rest = inBrackets ? dropItem(text, inBrackets) : going.reduceRight(dropLines, text);
  const parent = path.slice(0, -1);
  return going.length === 0 || valueAt(read(rest), parent) !== undefined ? rest : put(rest, parent, isItem ? [] : {});
}

/** Gives the last key of the path another name. */
export function rename(text: string, path: Path, name: string): string {
  const changes = outline(text).flatMap(({ path: own, within, node }) => {
    if (!('key' in node) || !startsWith(own, path) || within.length >= path.length) return [];
    const key = node.key.keys[path.slice(within.length, -1).filter((part) => typeof part === 'string').length];
    return key ? [[key.range, dotted([name])] as const] : [];
  });
  return splice(text, ...changes);
}

/** Swaps an item of a list with the next. Each takes its comments along. */
export function swap(text: string, list: Path, index: number): string {
  const pieces = outline(text);
  const [one = [], other = []] = [index, index + 1].map((at) => stretchesOf(text, pieces, [...list, at]));
  return splice(text, ...one.flatMap((range, at) => {
    const twin = other[at];
    return twin ? [[range, text.slice(...twin)] as const, [twin, text.slice(...range)] as const] : [];
  }));
}

/** An item's own text, and then that of any comments above it and after it. */
function stretchesOf(text: string, pieces: Piece[], path: Path): Range[] {
  const [first, ...more] = pieces.filter((piece) => startsWith(piece.path, path));
  if (!first) return [];
  const [start, end] = first.node.range;
  if (!first.value) return [[commentsStart(text, start), lineEnd(text, endOf([first, ...more]))]];
  const [, past] = withComma(text, first.node.range);
  if (!standsAlone(text, [start, past])) return [[start, end]];
  return [[start, end], [commentsStart(text, start), lineStart(text, start)], [past, lineEnd(text, past)]];
}

/** Where its parent exists, and it does not. */
function insert(text: string, pieces: Piece[], path: Path, value: Value): string {
  const parent = path.slice(0, -1);
  const family = pieces.filter((piece) => startsWith(piece.path, parent));
  const own = family.find((piece) => isSame(piece.path, parent));
  if (own?.value && own.value.type !== 'TOMLValue') {
    const item = own.value.type === 'TOMLArray' ? written(value) : assignment(path.slice(-1), value);
    return addItem(text, own.value, item);
  }
  // A key that stands in the parent, or that reaches into it with dots.
  const sibling = family.findLast(({ within, node }) => node.type === 'TOMLKeyValue' && within.length <= parent.length);
  const hasHeaders = family.some(({ node }) => node.type === 'TOMLTable');
  if (isTable(value) && (parent.length === 0 || (!sibling && hasHeaders && (!own || parent.length === 1)))) {
    const isSetting = parent.length === 0 && !Object.values(value).some(isTable);
    const header = typeof path.at(-1) === 'number' ? `[[${dotted(path)}]]` : undefined;
    return addLines(text, isSetting && sibling ? [sibling] : family, `\n${section(path, value, header)}`);
  }
  if (sibling) {
    const [entry, brackets] = [assignment(path.slice(sibling.within.length), value), bracketsAround(sibling)];
    if (brackets) return addItem(text, brackets, entry);
    return addLines(text, [sibling], indentOf(text, sibling.node.range[0]) + entry);
  }
  const entry = assignment(path.slice(-1), value);
  if (own) return addLines(text, [own], entry);
  if (parent.length > 0) return addLines(text, family, `\n[${dotted(parent)}]\n${entry}`);
  const top = commentsStart(text, pieces[0]?.node.range[0] ?? 0);
  return splice(text, [[top, top], `${entry}\n${pieces.length > 0 ? '\n' : ''}`]);
}

function section(path: Path, table: Table, header?: string): string {
  const entries = Object.entries(table);
  const inner = entries.flatMap(([key, value]) => (isTable(value) ? section([...path, key], value) : []));
  if (!header && inner.length > 0 && inner.length === entries.length) return inner.join('\n\n');
  return [header ?? `[${dotted(path)}]`, ...entries.map(([key, value]) => assignment([key], value))].join('\n');
}

function addLines(text: string, after: Piece[], lines: string): string {
  const at = lineEnd(text, after.length > 0 ? endOf(after) : text.trimEnd().length);
  return splice(text, [[at, at], `\n${lines}`]);
}

function addItem(text: string, brackets: Bracketed, item: string): string {
  const [open, close] = brackets.range;
  const items = itemsOf(brackets);
  const last = items.at(-1)?.range;
  if (!last) return splice(text, [[open + 1, open + 1], brackets.type === 'TOMLArray' ? item : ` ${item} `]);
  const [[start, end], [, past]] = [last, withComma(text, last)];
  if (standsAlone(text, [start, past])) {
    const [at, line] = [lineEnd(text, past), `\n${indentOf(text, start)}${item}`];
    return past > end ? splice(text, [[at, at], `${line},`]) : splice(text, [[end, end], ','], [[at, at], line]);
  }
  const isOneLine = close <= lineEnd(text, open) && brackets.parent.parent.type !== 'TOMLInlineTable';
  if (isOneLine && item.startsWith('{') && indentOf(text, close).length + item.length > WIDTH) {
    const lines = [...items.map(({ range }) => text.slice(...range)), item].map((line) => `  ${line},\n`);
    return splice(text, [brackets.range, `[\n${lines.join('')}]`]);
  }
  return splice(text, [[end, end], `, ${item}`]);
}

function dropItem(text: string, piece: Piece): string {
  const brackets = bracketsAround(piece);
  const items = brackets ? itemsOf(brackets) : [];
  if (brackets && items.length === 1 && !text.slice(...brackets.range).includes('#')) {
    return splice(text, [[brackets.range[0] + 1, brackets.range[1] - 1], '']);
  }
  const [start, past] = withComma(text, piece.node.range);
  if (standsAlone(text, [start, past])) return splice(text, [[lineStart(text, start), lineEnd(text, past) + 1], '']);
  if (past > piece.node.range[1]) return text.slice(0, start) + text.slice(past).replace(/^ +/, '');
  return text.slice(0, start).replace(/, *$/, '') + text.slice(past);
}

function dropLines(text: string, { node }: Piece): string {
  const [start, end] = node.range;
  const from = node.type === 'TOMLTable' ? commentsStart(text, start) : lineStart(text, start);
  const [before, after] = [text.slice(0, from), text.slice(lineEnd(text, end) + 1)];
  // One blank line is enough between its neighbours.
  return (/^(\n|$)/.test(after) ? before.replace(/\n\n$/, '\n') : before) + after;
}

function bracketsAround({ node: { parent } }: Piece): Bracketed | undefined {
  return parent.type === 'TOMLArray' || parent.type === 'TOMLInlineTable' ? parent : undefined;
}

function itemsOf(brackets: Bracketed): readonly AST.TOMLNode[] {
  return brackets.type === 'TOMLArray' ? brackets.elements : brackets.body;
}

function endOf(pieces: Piece[]): number {
  return pieces.reduce((end, { node }) => Math.max(end, node.range[1]), 0);
}
