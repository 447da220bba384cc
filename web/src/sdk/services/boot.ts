/** What the server says about this client, kept current: its flags, its quality limit and its release. */
import { batch, signal } from '@preact/signals-core';
import { backOff } from './chance';
import { isFinal } from './refusal';
import type { Boot, Killed } from './types';

/** Milliseconds. Every player hears of a release at the same moment, so their requests are spread over this long. */
const SPREAD = 3000;

export class Booter {
  /** Null until it has been fetched. It stays while another is on its way. */
  readonly boot = signal<Boot | null>(null);
  /** Whether the server no longer has the game that was asked for. */
  readonly isGone = signal(false);
  private asked = 0;
  private shown = 0;
  private failures = 0;
  /** Those that a reply on its way may not know of, each with the last request that was sent before it. */
  private kills: { readonly killed: Killed; readonly after: number }[] = [];
  private next: { readonly timer: ReturnType<typeof setTimeout>; readonly at: number } | null = null;
  private isClosed = false;

  constructor(private readonly ask: () => Promise<Boot>) {}

  /** A reply that comes late never sets `boot` back. After a failure that may pass, it asks again by itself. */
  async fetch(): Promise<Boot> {
    this.cancel();
    const turn = ++this.asked;
    try {
      const reply = await this.ask();
      this.failures = 0;
      return this.show(turn, reply);
    } catch (error) {
      if (turn !== this.asked) throw error;
      if (isFinal(error) && error.status !== 429) this.isGone.value = error.status === 404;
      else if (this.boot.peek()) this.fetchIn(backOff(++this.failures));
      throw error;
    }
  }

  /** Several wishes make one request, at the earliest of their times. */
  fetchIn(milliseconds: number): void {
    const at = Date.now() + milliseconds;
    if (this.isClosed || (this.next && this.next.at <= at)) return;
    this.cancel();
    this.next = { at, timer: setTimeout(() => void this.fetch().catch(() => null), milliseconds) };
  }

  expectChange(): void {
    this.fetchIn(Math.random() * SPREAD);
  }

  kill(killed: Killed): void {
    this.kills.push({ killed, after: this.asked });
    const boot = this.boot.peek();
    if (boot) this.boot.value = withKilled(boot, killed);
  }

  close(): void {
    this.isClosed = true;
    this.cancel();
  }

  private show(turn: number, reply: Boot): Boot {
    if (turn < this.shown) return reply;
    this.shown = turn;
    this.kills = this.kills.filter(({ after }) => after >= turn);
    const boot = this.kills.reduce((so, { killed }) => withKilled(so, killed), reply);
    batch(() => {
      this.boot.value = boot;
      this.isGone.value = false;
    });
    return boot;
  }

  private cancel(): void {
    clearTimeout(this.next?.timer);
    this.next = null;
  }
}

function withKilled(boot: Boot, { game, key, value }: Killed): Boot {
  if (game !== boot.game) return boot;
  const variants = Object.fromEntries(Object.entries(boot.variants).filter(([flag]) => flag !== key));
  return { ...boot, flags: { ...boot.flags, [key]: value }, variants };
}

/** A flag's value, or the fallback if there is none of its type. */
export function flagOf<Value>(flags: Boot['flags'], key: string, fallback: Value): Value {
  return Object.hasOwn(flags, key) && kindOf(flags[key]) === kindOf(fallback) ? (flags[key] as Value) : fallback;
}

function kindOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}
