/** A server that a test answers for, in place of the network. Time is the test's too. */
import { afterEach, beforeEach, vi } from 'vitest';
import type { Tokens } from '../../src/sdk/services';

export const ORIGIN = 'http://matchlock.test';

export interface Heard {
  readonly route: string;
  readonly query: string;
  readonly headers: Record<string, string>;
  readonly body: Record<string, unknown>;
  readonly at: number;
}

/** An object is sent as JSON. */
type Answer = object | ((request: Heard) => object | Promise<object>);

export class FakeSocket {
  static all: FakeSocket[] = [];
  readonly sent: unknown[] = [];
  onopen?: () => void;
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;
  isClosed = false;

  constructor() {
    FakeSocket.all.push(this);
    queueMicrotask(() => this.onopen?.());
  }

  send(text: string): void {
    this.sent.push(JSON.parse(text));
  }

  close(): void {
    this.isClosed = true;
  }

  pushWhole(push: object): void {
    this.onmessage?.({ data: JSON.stringify(push) });
  }

  push(topic: string, sequence?: number, messages?: readonly object[]): void {
    this.pushWhole({ topic, sequence, messages });
  }
}

const answers = new Map<string, Answer[]>();
let log: Heard[] = [];

/** Gives the answers in turn, and the last one from then on. */
export function answer(route: string, ...inTurn: Answer[]): void {
  answers.set(route, inTurn);
}

export function heard(route: string): Heard[] {
  return log.filter((request) => request.route === route);
}

export function refusal(status: number, code?: string, headers = {}): Answer {
  return () => Response.json({ detail: `it is refused as ${code ?? status}`, code }, { status, headers });
}

export const lost: Answer = () => Promise.reject(new TypeError('fetch failed'));

export function tokens(generation: number, created = false): Tokens {
  return { player_id: '7', token: `t${generation}`, refresh_token: `r${generation}`, expires_in: 3600, created };
}

/** Lets time pass until the work is done. */
export async function finished<Result>(work: Promise<Result>): Promise<Result> {
  let isDone = false;
  void work.catch(() => null).then(() => (isDone = true));
  while (!isDone) await vi.advanceTimersByTimeAsync(10);
  return work;
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', FakeSocket);
  vi.stubGlobal('fetch', async (url: string, { method = 'GET', headers = {}, body = '{}' }) => {
    const { pathname, search: query } = new URL(url);
    const request = { route: `${method} ${pathname}`, query, headers, body: JSON.parse(body), at: Date.now() };
    log.push(request);
    const inTurn = answers.get(request.route) ?? [refusal(404)];
    const next = inTurn.length > 1 ? inTurn.shift() : inTurn[0];
    const reply = await (typeof next === 'function' ? next(request) : next);
    return reply instanceof Response ? reply : Response.json(reply);
  });
});

afterEach(() => {
  answers.clear();
  [log, FakeSocket.all] = [[], []];
  vi.useRealTimers();
});
