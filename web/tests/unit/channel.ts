/** A signed-in client, and a channel that behaves as the server's do. */
import { expect, onTestFinished, vi } from 'vitest';
import { Client, MemoryVault } from '../../src/sdk/services';
import type { Channel, Message, Settings } from '../../src/sdk/services';
import { answer, FakeSocket, finished, ORIGIN, tokens } from './network';
import type { Heard } from './network';

export const [ME, OTHER, PEST] = ['7', '8', '9'];
export const HISTORY = 'GET /v1/chat/global/messages';

export const socket = (): FakeSocket => FakeSocket.all.at(-1) ?? expect.unreachable('no socket');
export const pass = (milliseconds = 50) => vi.advanceTimersByTimeAsync(milliseconds);

export async function signedIn(settings: Settings = {}): Promise<Client> {
  answer('GET /v1/boot', { games: [], regions: [] });
  answer('POST /v1/auth/device', tokens(1));
  const client = new Client({ origin: ORIGIN, vault: new MemoryVault(), ...settings });
  onTestFinished(() => client.close());
  client.choose({ name: 'mechs', version: 1 });
  await finished(client.start());
  socket().push('ready', 10);
  await pass();
  return client;
}

/** Ends the socket, and returns once the client has another that is not ready yet. */
export async function cutOff(): Promise<void> {
  socket().onclose?.({ code: 1006 });
  while (socket().isClosed) await pass(100);
}

export class FakeChannel {
  readonly stored: Message[] = [];
  blocked: readonly string[] = [];
  /** Whether pushes reach the client. */
  isHeard = true;
  lastRead = 0;
  /** The milliseconds that the next reply spends on its way, after it was read. */
  delay = (): number => 0;

  constructor(count = 0) {
    this.isHeard = false;
    this.write(count);
    this.isHeard = true;
    this.lastRead = count;
    answer('GET /v1/friends', () => ({ blocked: this.blocked.map((player_id) => ({ player_id })) }));
    answer('GET /v1/chat', () => this.late({ channels: [this.describe()], mute: null }));
    answer('GET /v1/chat/global', () => this.late(this.describe()));
    answer(HISTORY, (request) => this.late(this.page(request)));
    answer('POST /v1/chat/global/messages', () => this.late(this.write(1, ME)[0]));
    answer('PUT /v1/chat/global/read', ({ body }) => {
      this.lastRead = Math.max(this.lastRead, Number(body.id));
      return this.describe();
    });
  }

  get visible(): Message[] {
    return this.stored.filter(({ deleted, author }) => !deleted && !this.blocked.includes(author.player_id));
  }

  write(count: number, player_id = OTHER): Message[] {
    const messages = Array.from({ length: count }, (_, index): Message => {
      const id = String(this.stored.length + index + 1);
      const author = { player_id, name: 'Ada' };
      return { id, channel: 'global', author, text: `text ${id}`, phrase: null, sent_at: 0, deleted: false };
    });
    this.stored.push(...messages);
    this.push(messages);
    return messages;
  }

  erase(id: number): void {
    this.stored[id - 1] = { ...this.stored[id - 1], text: '', deleted: true };
    this.push([this.stored[id - 1]]);
  }

  private push(messages: readonly Message[]): void {
    const shown = messages.filter(({ author }) => !this.blocked.includes(author.player_id));
    if (this.isHeard && shown.length > 0) socket().push('messages', undefined, shown);
  }

  private late(reply: object): Promise<object> {
    return new Promise((resolve) => setTimeout(resolve, this.delay(), reply));
  }

  private describe(): Channel {
    const unread = this.visible.filter(({ id, author }) => Number(id) > this.lastRead && author.player_id !== ME);
    return {
      id: 'global',
      kind: 'public',
      name: 'Global',
      with: null,
      joined: true,
      unread: Math.min(unread.length, 999),
      last_read: String(this.lastRead),
      newest: String(this.stored.length),
      updated_at: 0,
    };
  }

  private page({ query }: Heard): object {
    const { after, cursor, limit } = Object.fromEntries(new URLSearchParams(query));
    const found = after === undefined
      ? this.visible.filter(({ id }) => Number(id) < Number(cursor ?? Infinity)).reverse()
      : this.visible.filter(({ id }) => Number(id) > Number(after));
    const messages = found.slice(0, Number(limit));
    return { messages, next_cursor: found.length > messages.length ? messages.at(-1)?.id : null };
  }
}
