/** What can stand between a browser and a server, on loopback. Each lasts as long as the test. */
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import type { AddressInfo, Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import type { Server } from './server';

const REQUEST_LINE = /^[A-Z]+ ([^\s?]+)\S* HTTP/;

export interface Relay {
  readonly url: string;
  /** By the path that was asked for, the bytes that the server has sent: headers, bodies and WebSocket messages. */
  readonly received: ReadonlyMap<string, number>;
  /** Ends every connection, and each new one until it is mended. */
  cut(): void;
  mend(): void;
}

export async function relay(server: Server): Promise<Relay> {
  const { hostname, port } = new URL(server.url);
  const open = new Set<Socket>();
  const received = new Map<string, number>();
  let isCut = false;
  const listener = createServer({ noDelay: true }, (near) => {
    if (isCut) return void near.destroy();
    const far = connect({ host: hostname, port: Number(port), noDelay: true });
    for (const [from, to] of [[near, far], [far, near]] as const) {
      open.add(from);
      from.on('error', () => to.destroy()).on('close', () => open.delete(from)).pipe(to);
    }
    let path = '';
    near.on('data', (bytes) => (path = REQUEST_LINE.exec(bytes.toString('latin1'))?.[1] ?? path));
    far.on('data', ({ length }) => received.set(path, (received.get(path) ?? 0) + length));
  });
  const cut = (): void => {
    isCut = true;
    open.forEach((socket) => socket.destroy());
  };
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    cut();
    listener.close();
  });
  const url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  return { url, received, cut, mend: () => (isCut = false) };
}

export function totalOf(received: Relay['received']): number {
  return [...received.values()].reduce((sum, bytes) => sum + bytes, 0);
}

/** The `--public-host` that sends a server's players to `swallowDatagrams`. */
export const SILENT_HOST = '127.0.0.2';

/** Takes WebTransport's packets and answers none, as a firewall does. Returns the ports that they came from. */
export async function swallowDatagrams(server: Server): Promise<ReadonlySet<number>> {
  const policy = (await fetch(server.url)).headers.get('content-security-policy') ?? '';
  const senders = new Set<number>();
  const socket = createSocket('udp4', (_, { port }) => senders.add(port));
  await once(socket.bind(Number(/https:\/\/\*:(\d+)/.exec(policy)?.[1]), SILENT_HOST), 'listening');
  onTestFinished(() => void socket.close());
  return senders;
}
