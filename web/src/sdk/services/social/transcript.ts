/**
 * The newest messages of a channel, put together from pushes and pages that arrive in any order.
 *
 * Ids rise by one. A message that skips some waits until they have come, or history has shown that they are hidden.
 */
import type { Message } from '../types';

/** How many are kept, besides those that were asked for by scrolling back. */
const ROOM = 300;
const MOST_ERASED = 1000;

/** Where the history goes on. A cursor names a message, so it is of no use once that has been dropped for room. */
export type Earlier = { readonly cursor: string } | 'dropped' | 'nothing';

export class Transcript {
  /** Oldest first. */
  messages: readonly Message[] = [];
  earlier: Earlier = 'nothing';
  /** Every id up to this one is accounted for. */
  through = 0;
  /** The highest id that is known to exist. */
  newest = 0;
  capacity = ROOM;
  private readonly waiting = new Map<number, Message>();
  /** A page that was read before a deletion may arrive after it. */
  private readonly erased = new Set<string>();

  get hasGap(): boolean {
    return this.newest > this.through;
  }

  hear(message: Message): void {
    const id = Number(message.id);
    if (message.deleted) this.erase(message.id);
    // What finds no room is read from history with the rest of the gap.
    if (id > this.through && this.waiting.size < ROOM) this.waiting.set(id, message);
    this.expect(id);
    this.settle();
  }

  /** Notes that a message of this id exists. */
  expect(id: number): void {
    this.newest = Math.max(this.newest, id);
  }

  /** Takes all that followed `through`, oldest first. `known` is what `newest` was before it was asked for. */
  append(page: readonly Message[], known: number): void {
    this.messages = [...this.messages, ...page.filter(({ id }) => Number(id) > this.through)];
    this.through = Math.max(this.through, known, Number(page.at(-1)?.id ?? 0));
    this.settle();
  }

  /** Takes the page at the cursor of `earlier`, newest first. */
  prepend(page: readonly Message[], cursor: string | null): void {
    this.messages = [...page.toReversed(), ...this.messages];
    this.earlier = cursor === null ? 'nothing' : { cursor };
    this.settle();
  }

  /** Begins again from the newest pages, newest first. What has arrived since they were read is kept. */
  replace(pages: readonly Message[], cursor: string | null, known: number): void {
    for (const message of this.messages) this.waiting.set(Number(message.id), message);
    this.messages = [];
    this.through = Math.max(known, Number(pages[0]?.id ?? 0));
    this.prepend(pages, cursor);
  }

  /** So that what is about to be read is not dropped by the next arrivals. */
  makeRoom(): void {
    this.capacity = this.messages.length + ROOM;
  }

  private erase(id: string): void {
    const [oldest] = this.erased.add(id);
    if (oldest !== undefined && this.erased.size > MOST_ERASED) this.erased.delete(oldest);
  }

  private settle(): void {
    const messages = [...this.messages];
    for (let next = this.waiting.get(this.through + 1); next; next = this.waiting.get(this.through + 1)) {
      messages.push(next);
      this.through += 1;
    }
    for (const id of this.waiting.keys()) {
      if (id <= this.through) this.waiting.delete(id);
    }
    const kept = messages.filter(({ id }) => !this.erased.has(id));
    if (kept.length > this.capacity) this.earlier = 'dropped';
    this.messages = kept.slice(-this.capacity);
    this.expect(this.through);
  }
}
