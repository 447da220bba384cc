/** Brings one file from whichever origins will give it, and checks it. */
import { Problem } from '../problem';
import { backOff, pause } from '../services/chance';
import type { Link } from '../services/types';
import { later } from '../texts/later';
import { hashOf } from './hash';
import type { Origins } from './origins';
import type { Shelf } from './shelf';
import { HEADWAY, transfer } from './transfer';
import type { Ending } from './transfer';

/** Bytes that are stored at a time, and so the most that a reload loses. */
const PART = 256 << 10;
/** How often in a row every origin may fail to send anything. */
const ROUNDS = 4;

export interface Means {
  readonly origins: Origins;
  readonly shelf: Shelf;
  /** Milliseconds. */
  readonly stallLimit: number;
}

export class Download {
  /** Each hears how many bytes are here. */
  readonly watchers = new Set<(bytes: number) => void>();
  private readonly running = new AbortController();
  private parts: Blob[] = [];
  /** What has arrived since the last part. */
  private loose: Uint8Array<ArrayBuffer>[] = [];
  private stored = 0;
  private length = 0;
  /** Who sent the bytes that are here. Null stands for an earlier download. */
  private readonly senders = new Set<string | null>();
  /** Once bytes of several senders have been wrong, the file is taken from one at a time, to find out whose. */
  private mayMix = true;
  private readonly corrupt = new Set<string>();

  constructor(
    private readonly link: Link,
    private readonly means: Means,
  ) {}

  /** What has arrived stays on the shelf if it fails or is stopped. */
  async run(): Promise<Blob> {
    const { origins, shelf } = this.means;
    const begun = await shelf.readParts(this.link.hash);
    this.parts = [begun];
    this.stored = this.length = begun.size;
    if (begun.size > 0) this.senders.add(null);
    const fruitless = new Set<string>();
    for (let round = 1; ;) {
      const sound = origins.inTurn().filter((origin) => !this.corrupt.has(origin));
      const untried = sound.filter((it) => !fruitless.has(it));
      const origin = untried.find((it) => !this.mayMix && this.senders.has(it)) ?? untried[0];
      if (origin === undefined) {
        if (sound.length === 0 || round === ROUNDS) throw this.failure();
        await pause(backOff(round++), this.running.signal);
        fruitless.clear();
        continue;
      }
      if (!this.mayMix && !this.senders.has(origin)) await this.discard(null);
      const before = this.length;
      const ending = await this.ask(origin);
      if (this.length > before) this.senders.add(origin);
      if (ending === 'wrong' || this.length >= this.link.size) {
        const file = new Blob(this.parts);
        if (ending !== 'wrong' && (await hashOf(file)) === this.link.hash) {
          origins.trust(origin);
          return file;
        }
        const isKnown = ending === 'wrong' || (this.senders.size === 1 && this.senders.has(origin));
        this.mayMix &&= isKnown || this.senders.size === 1;
        await this.discard(isKnown ? origin : null);
      } else if (this.length - before < HEADWAY) {
        fruitless.add(origin);
        origins.blame(origin);
      } else {
        // A transfer that breaks on its way is more likely the fault of the player's link than of the origin.
        if (ending === 'stalled') origins.blame(origin);
        fruitless.clear();
        round = 1;
      }
    }
  }

  stop(): void {
    this.running.abort();
  }

  private async ask(origin: string): Promise<Ending> {
    const { link, length: from, means: { stallLimit }, running: { signal } } = this;
    signal.throwIfAborted();
    if (from >= link.size) return 'whole';
    const ending = await transfer({ origin, link, from, stallLimit, signal, onBytes: (bytes) => this.add(bytes) });
    this.store();
    signal.throwIfAborted();
    return ending;
  }

  private add(bytes: Uint8Array<ArrayBuffer>): void {
    this.loose.push(bytes);
    this.length += bytes.length;
    if (this.length - this.stored >= PART) this.store();
    for (const watcher of this.watchers) watcher(this.length);
  }

  private store(): void {
    if (this.loose.length === 0) return;
    const part = new Blob(this.loose.splice(0));
    this.parts.push(part);
    if (this.length < this.link.size) void this.means.shelf.writePart(this.link.hash, this.stored, part);
    this.stored = this.length;
  }

  private async discard(suspect: string | null): Promise<void> {
    if (suspect !== null) {
      this.corrupt.add(suspect);
      this.means.origins.blame(suspect);
    }
    this.parts = [];
    this.senders.clear();
    this.stored = this.length = 0;
    await this.means.shelf.dropParts(this.link.hash);
  }

  private failure(): Problem {
    if (this.corrupt.size === 0) return Problem.unreachable();
    return new Problem(later('A file of the game arrived damaged. Try again later, or on another network.'));
  }
}
