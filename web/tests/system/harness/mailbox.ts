import { once } from 'node:events';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { onTestFinished, vi } from 'vitest';

export interface Mailbox {
  /** Those that make a server send its mail here. */
  readonly flags: readonly string[];
  /** Waits for the next mail. */
  nextCode(): Promise<string>;
}

/** A mail server on loopback, which lasts as long as the test. */
export async function mailbox(): Promise<Mailbox> {
  const codes: string[] = [];
  const server = createServer((socket) => {
    let isInMessage = false;
    socket.write('220 ready\r\n');
    createInterface(socket).on('error', () => socket.destroy()).on('line', (line) => {
      const code = /^ {4}(\S+)$/.exec(line)?.[1];
      if (isInMessage && code) codes.push(code);
      if (isInMessage && line !== '.') return;
      isInMessage = line === 'DATA';
      socket.write(isInMessage ? '354 go on\r\n' : '250 done\r\n');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return {
    flags: ['--smtp', `smtp://127.0.0.1:${(server.address() as AddressInfo).port}`, '--mail-from', 'a@example.com'],
    nextCode: () => vi.waitUntil(() => codes.shift(), 60_000),
  };
}
