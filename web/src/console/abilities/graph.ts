/** A file as boxes and arrows, and where they go. It is read from the values, so a file with faults is drawn too. */
import { Graph, layout } from '@dagrejs/dagre';
import { actionsRunBy } from './references';
import { entriesAt, isTable, itemsAt, shown, valueAt } from './toml/values';
import type { Path, Table, Value } from './toml/values';
import { placeOf } from './tools';

export interface Box {
  readonly path: Path;
  readonly name: string;
  readonly isStart: boolean;
  /** What it does, in a few lines. */
  readonly notes: readonly string[];
}

/** All the exits from one state to another, or the running of an action. */
export interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly isCall: boolean;
  readonly labels: readonly { readonly path: Path; readonly text: string }[];
}

export interface Diagram {
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
  /** How many arrows are left out, to keep it legible. */
  readonly hidden: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Around its centre. */
export interface Area extends Point {
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly (Box & Area)[];
  readonly arrows: readonly (Arrow & Area & { readonly points: readonly Point[] })[];
}

/** In pixels, for the drawing's font. */
export const LINE = 15;
const LETTER = 6.7;
const WIDEST = 900;
const LONGEST_LINE = 36;
const MAX_NOTES = 4;
const MAX_BOXES = 128;
/** With more, it has one way to each box, and those from the selected one. */
const MAX_ARROWS = 40;

export function diagramOf(root: Table, selected: Path): Diagram {
  const parts = ['states', 'actions'].flatMap((table) => {
    return entriesAt(root, table).map(([name, value]) => ({ path: [table, name], name, value }));
  });
  const start = valueAt(root, ['start']) ?? parts[0]?.name;
  const isStart = (path: Path): boolean => path[0] === 'states' && path[1] === start;
  const drawn = parts.sort((one, other) => Number(isStart(other.path)) - Number(isStart(one.path))).slice(0, MAX_BOXES);
  const ids = drawn.map(({ path }) => placeOf(path));
  const all = drawn.flatMap(({ path, value }) => arrowsFrom(path, value)).filter(({ to }) => ids.includes(to));
  const ways = all.length > MAX_ARROWS ? firstWays(ids, all) : all;
  const arrows = all.filter((arrow) => ways.includes(arrow) || arrow.from === placeOf(selected.slice(0, 2)));
  const boxes = drawn.map(({ path, name, value }) => {
    return { path, name, isStart: isStart(path), notes: notesOf(name, value) };
  });
  return { boxes, arrows, hidden: all.length - arrows.length };
}

/** From the top down, unless that is too wide and from the left is narrower. */
export function layOut(diagram: Diagram): Layout {
  const down = arrange(diagram, 'TB');
  const across = down.width > WIDEST ? arrange(diagram, 'LR') : down;
  return across.width < down.width ? across : down;
}

function arrange({ boxes, arrows }: Diagram, rankdir: 'TB' | 'LR'): Layout {
  const graph = new Graph().setGraph({ rankdir, nodesep: 28, ranksep: 34, edgesep: 16, marginx: 14, marginy: 8 });
  // Numbers serve as ids, whatever the names are.
  const ids = new Map(boxes.map(({ path }, index) => [placeOf(path), `box ${index}`]));
  const placed = boxes.map((box, index) => {
    const width = Math.max(box.name.length * LETTER * 1.2, widthOf(box.notes), 60) + 24;
    const node = { ...box, x: 0, y: 0, width, height: (box.notes.length + 1) * LINE + 16 };
    graph.setNode(`box ${index}`, node);
    return node;
  });
  const routed = arrows.map((arrow) => {
    const [width, height] = [widthOf(arrow.labels.map(({ text }) => text)) + 8, arrow.labels.length * LINE + 2];
    const edge = { ...arrow, x: 0, y: 0, width, height, points: [], labelpos: 'c' };
    graph.setEdge(ids.get(arrow.from) ?? '', ids.get(arrow.to) ?? '', edge);
    return edge;
  });
  if (boxes.length > 0) layout(graph);
  const { width = 0, height = 0 } = graph.graph() as Partial<Area>;
  return { width, height, boxes: placed, arrows: routed };
}

function arrowsFrom(path: Path, part: Value): Arrow[] {
  const exits = itemsAt(part, 'exits').map((exit, index) => {
    return { to: ['states', shown(valueAt(exit, ['to']))], path: [...path, 'exits', index], text: labelOf(exit) };
  });
  const calls = [...new Map(actionsRunBy(part))].map(([name, text]) => ({ to: ['actions', name], path, text }));
  const from = placeOf(path);
  const arrows = new Map<string, Arrow>();
  for (const { to, ...label } of [...exits, ...calls]) {
    const id = placeOf(to);
    arrows.set(id, { from, to: id, isCall: to[0] === 'actions', labels: [...(arrows.get(id)?.labels ?? []), label] });
  }
  arrows.delete(from);
  return [...arrows.values()];
}

/** The shortest way to each box, from the first that leads to it. */
function firstWays(ids: readonly string[], arrows: readonly Arrow[]): Arrow[] {
  const [ways, reached] = [[] as Arrow[], new Set<string>()];
  for (const first of ids) {
    const queue = reached.has(first) ? [] : [first];
    reached.add(first);
    for (const id of queue) {
      for (const arrow of arrows.filter(({ from, to }) => from === id && !reached.has(to))) {
        reached.add(arrow.to);
        queue.push(arrow.to);
        ways.push(arrow);
      }
    }
  }
  return ways;
}

/** An exit that leads back to its own state is a note, and no arrow. */
function notesOf(name: string, part: Value): string[] {
  const loops = itemsAt(part, 'exits').filter((exit) => valueAt(exit, ['to']) === name);
  const blocks = [...itemsAt(part, 'components'), ...itemsAt(part, 'steps')];
  const notes = [...loops.map((exit) => `↻ ${labelOf(exit)}`), ...blocks.map((block) => cut(wordsOf(block), 26))];
  const more = notes.length - MAX_NOTES + 1;
  return more > 1 ? [...notes.slice(0, MAX_NOTES - 1), `and ${more} more`] : notes;
}

function labelOf(exit: Value): string {
  const guard = valueAt(exit, ['if']);
  const cost = valueAt(exit, ['spend']) === true ? ', −1 charge' : '';
  return cut(`${wordsOf(exit)}${guard === undefined ? '' : ` if ${phraseOf(guard)}`}${cost}`, LONGEST_LINE);
}

function phraseOf(condition: Value): string {
  const denied = valueAt(condition, ['not']);
  if (denied !== undefined) return `not ${phraseOf(denied)}`;
  const [all, any] = [itemsAt(condition, 'all').map(phraseOf), itemsAt(condition, 'any').map(phraseOf)];
  return all.length + any.length > 0 ? `(${all.join(' and ')}${any.join(' or ')})` : wordsOf(condition);
}

/** A block's kind, and then its plain values. */
function wordsOf(block: Value): string {
  if (!isTable(block)) return shown(block);
  const isWorthShowing = ([key, value]: [string, Value]): boolean => {
    return !['on', 'kind', 'to', 'if', 'on_hit'].includes(key) && ['string', 'number'].includes(typeof value);
  };
  const values = entriesAt(block).filter(isWorthShowing).map(([, value]) => value);
  return [block.on ?? block.kind, ...values].map(shown).join(' ');
}

function cut(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
}

function widthOf(lines: readonly string[]): number {
  return Math.max(0, ...lines.map(({ length }) => length * LETTER));
}
