/**
 * Events in their outbox. Each has its number in this client's stream from the moment that it is stored, and the
 * server counts a number once. So any tab may send any batch, at any time and again, with no lock.
 */
import { randomId } from '../chance';
import type { Tracked } from './event';
import type { Outbox } from './outbox';

/** Whose events they are, and what the client had when they happened. */
export interface Origin {
  readonly player: string;
  readonly game?: string;
  readonly version?: number;
  readonly platform?: string;
  readonly region?: string;
  readonly release?: string;
  readonly variants?: Readonly<Record<string, string>>;
}

export interface Batch {
  readonly origin: Origin;
  readonly stream: string;
  readonly first: number;
  readonly events: readonly Tracked[];
}

export interface Stored {
  readonly key: string;
  readonly text: string;
  readonly batch: Batch;
}

const BATCH_EVENTS = 100;
/** In characters. A batch is closed once it is past its size, and then the oldest give way to the next. */
const BATCH_SIZE = 16_000;
const OUTBOX_SIZE = 250_000;
/** Seconds, after which the server refuses an event. */
const LIFETIME = 30 * 86_400;

export class Batches {
  private readonly stream = randomId();
  private next = 0;
  private open: Stored | null = null;

  constructor(private readonly outbox: Outbox) {}

  add(origin: Origin, event: Tracked): void {
    const { open, stream } = this;
    const goesOn = open && open.batch.events.length < BATCH_EVENTS && open.text.length < BATCH_SIZE
      && JSON.stringify(open.batch.origin) === JSON.stringify(origin);
    if (!goesOn) this.makeRoom();
    const key = goesOn ? open.key : `${Date.now()}.${stream}.${String(this.next).padStart(10, '0')}`;
    const before = goesOn ? open.batch : { origin, stream, first: this.next, events: [] };
    const batch = { ...before, events: [...before.events, event] };
    this.open = { key, text: JSON.stringify(batch), batch };
    this.next += 1;
    this.outbox.set(key, this.open.text);
  }

  /** A player's, oldest first. Later events begin another. What is damaged or too old is deleted, whoever's it is. */
  take(player: string): Stored[] {
    this.open = null;
    return this.texts().flatMap(([key, text]) => {
      const batch = parse(text);
      if (!batch) this.outbox.delete(key);
      return batch?.origin.player === player ? [{ key, text, batch }] : [];
    });
  }

  /** It stays if its own tab has added to it meanwhile. */
  settle({ key, text }: Stored): void {
    if (this.outbox.get(key) === text) this.outbox.delete(key);
  }

  forget(player: string): void {
    for (const { key } of this.take(player)) this.outbox.delete(key);
  }

  private makeRoom(): void {
    let size = 0;
    for (const [key, text] of this.texts().reverse()) {
      size += text.length;
      if (size > OUTBOX_SIZE) this.outbox.delete(key);
    }
  }

  private texts(): (readonly [key: string, text: string])[] {
    return [...this.outbox.keys()].sort().map((key) => [key, this.outbox.get(key) ?? '']);
  }
}

function parse(text: string): Batch | null {
  try {
    const batch = JSON.parse(text) as Batch;
    const isCurrent = batch.events.some(({ at }) => at > Date.now() / 1000 - LIFETIME);
    return isCurrent && typeof batch.origin.player === 'string' ? batch : null;
  } catch {
    return null;
  }
}
