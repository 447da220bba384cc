/**
 * Turns a flat frame into the objects that a view draws.
 *
 * ```text
 * tick | seat or -1 | seconds to start | seconds left | ping or -1
 * for each table:  count | for each row:  id | drawn at | values
 * count | for each event:  id | age | values
 * ```
 *
 * The first table has one row: the world's own fields. The collections follow in the order of their declaration.
 */
import type { Frame, RecentEvent } from '../view';
import { FLIGHT, isPlain, placeFields, placeVariants, widthOf } from './shape';
import type { Field, Shape, Shapes, Variant } from './shape';

/** The parts of a frame that change from one to the next. */
export type Moment = Omit<Frame, 'tickRate' | 'mode' | 'roster' | 'watching'>;

/** An entity that is drawn although the seat could not see it. */
export type Ghost = readonly [table: number, id: number];

const HEADER = 5;
/** The numbers before the values of a row or an event. */
const PREFIX = 2;

type Members = Record<string, unknown>;
type Read<Value = unknown> = (at: number) => Value;

/** Where the rows of one table are in the frame at hand. */
interface Section {
  readonly stride: number;
  start: number;
  count: number;
  /** Their ids. */
  readonly ghosts: Set<number>;
}

/** The schema is walked once, to build a reader for each field. */
export class FrameDecoder {
  private values: Float64Array = new Float64Array(0);
  private readonly sections: Section[] = [];
  private readonly worlds: () => unknown[];
  private readonly events: () => RecentEvent<unknown>[];

  constructor({ world, event }: Pick<Shapes, 'world' | 'event'>) {
    const ownFields = this.section(world);
    const readWorld = this.reader(world);
    this.worlds = rows(ownFields, (at) => readWorld(at + PREFIX));
    const readEvent = this.reader(event);
    this.events = rows(this.section(event), (at) => ({
      id: this.number(at),
      age: this.number(at + 1),
      event: readEvent(at + PREFIX),
    }));
  }

  /** Throws if the numbers do not fit the schema. */
  decode(values: Float64Array, ghosts: readonly Ghost[] = []): Moment {
    this.values = values;
    this.locateSections();
    for (const [table, id] of ghosts) this.sections[table]?.ghosts.add(id);
    const worlds = this.worlds();
    if (worlds.length !== 1) throw malformed(`it holds ${worlds.length} worlds`);
    const [seat, ping] = [this.number(1), this.number(4)];
    return {
      tick: this.number(0),
      seat: seat < 0 ? null : seat,
      secondsToStart: this.number(2),
      secondsLeft: this.number(3),
      ping: ping < 0 ? null : ping,
      world: worlds[0],
      events: this.events(),
    };
  }

  /** A frame's events alone. */
  decodeEvents(values: Float64Array): RecentEvent<unknown>[] {
    this.values = values;
    this.locateSections();
    return this.events();
  }

  private locateSections(): void {
    let at = HEADER;
    for (const section of this.sections) {
      const count = this.values[at];
      if (count === undefined) throw malformed('it ends too soon');
      if (!Number.isInteger(count) || count < 0) throw malformed(`${count} is not a count of rows`);
      section.start = at + 1;
      section.count = count;
      section.ghosts.clear();
      at += 1 + count * section.stride;
    }
    if (at !== this.values.length) throw malformed(`it has ${this.values.length} numbers, not ${at}`);
  }

  private section(row: Shape): Section {
    const section = { stride: PREFIX + widthOf(row), start: 0, count: 0, ghosts: new Set<number>() };
    this.sections.push(section);
    return section;
  }

  private number(at: number): number {
    return this.values[at] ?? 0;
  }

  private reader(shape: Shape): Read {
    if (shape === 'segment') return this.reader(FLIGHT);
    if (shape === 'opaque') return () => undefined;
    if ('scalar' in shape) return shape.scalar === 'bool' ? (at) => this.number(at) !== 0 : (at) => this.number(at);
    if ('struct' in shape) {
      const fill = this.filler(shape.struct.fields);
      return (at) => fill({}, at);
    }
    if ('option' in shape) {
      const read = this.reader(shape.option);
      return (at) => (this.number(at) === 0 ? null : read(at + 1));
    }
    if ('array' in shape) {
      const { len, item } = shape.array;
      const read = this.reader(item);
      const offsets = Array.from({ length: len }, (_, index) => index * widthOf(item));
      return (at) => offsets.map((offset) => read(at + offset));
    }
    return 'enum' in shape ? this.enumReader(shape.enum.variants) : this.tableReader(shape.table);
  }

  private enumReader(variants: readonly Variant[]): Read {
    const plain = isPlain(variants);
    const readers = placeVariants(variants).map(([{ name, fields }, offset]): Read => {
      const fill = this.filler(fields);
      return plain ? () => name : (at) => fill({ type: name }, at + offset);
    });
    return (at) => {
      const read = readers[this.number(at)];
      if (!read) throw malformed(`an enum of ${readers.length} variants has the tag ${this.number(at)}`);
      return read(at);
    };
  }

  private tableReader(entity: Shape): Read {
    const section = this.section(entity);
    const fill = this.filler(typeof entity === 'object' && 'struct' in entity ? entity.struct.fields : []);
    return rows(section, (at) => {
      const id = this.number(at);
      return fill({ id, drawnAt: this.number(at + 1), ghost: section.ghosts.has(id) }, at + PREFIX);
    });
  }

  private filler(fields: readonly Field[]): (members: Members, at: number) => Members {
    // A collection that only the server sees has a section all the same, so every field gets a reader first.
    const shown = placeFields(fields)
      .filter(([{ shape }]) => shape !== 'opaque')
      .map(([{ name, audience, shape }, offset]) => ({ name, audience, offset, read: this.reader(shape) }))
      .filter(({ audience }) => audience !== 'server');
    return (members, at) => {
      for (const { name, offset, read } of shown) members[name] = read(at + offset);
      return members;
    };
  }
}

function rows<Row>(section: Section, read: Read<Row>): () => Row[] {
  return () => {
    const found: Row[] = [];
    for (let row = 0; row < section.count; row++) found.push(read(section.start + row * section.stride));
    return found;
  };
}

function malformed(cause: string): Error {
  return new Error(`A frame does not fit the game's schema: ${cause}.`);
}
