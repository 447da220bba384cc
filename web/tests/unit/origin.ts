/** A server of files on loopback, which misbehaves as a test tells it to. It lasts as long as the test. */
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import type { Link } from '../../src/sdk/services';

export function linkOf(bytes: Uint8Array): Link {
  return { hash: createHash('sha256').update(bytes).digest('hex'), size: bytes.length };
}

/** The files that exist. */
export class Stock extends Map<string, Buffer> {
  add(bytes: Buffer | number): Link {
    const file = typeof bytes === 'number' ? randomBytes(bytes) : bytes;
    const link = linkOf(file);
    this.set(link.hash, file);
    return link;
  }
}

export interface Asked {
  readonly hash: string;
  readonly from: number;
  readonly file: Buffer;
}

export type Conduct = (response: ServerResponse, asked: Asked) => void;

export function begin(response: ServerResponse, { from, file }: Asked): ServerResponse {
  const range = from > 0 && { 'Content-Range': `bytes ${from}-${file.length - 1}/${file.length}` };
  return response.writeHead(range ? 206 : 200, { 'Content-Length': file.length - from, ...range });
}

export const honest: Conduct = (response, asked) => begin(response, asked).end(asked.file.subarray(asked.from));

/** One bit of the last byte is wrong. */
export const corrupt: Conduct = (response, asked) => {
  const file = Buffer.from(asked.file);
  file[file.length - 1] ^= 1;
  honest(response, { ...asked, file });
};

export const unreachable: Conduct = (response) => response.destroy();

/** Sends so many bytes, and then nothing. */
export function stalling(bytes: number): Conduct {
  return (response, asked) => begin(response, asked).write(asked.file.subarray(asked.from, asked.from + bytes));
}

/** Sends so many bytes, and hangs up. */
export function breaking(bytes: number): Conduct {
  return (response, asked) => {
    begin(response, asked).write(asked.file.subarray(asked.from, asked.from + bytes), () => response.socket?.end());
  };
}

export interface Origin {
  readonly url: string;
  readonly requests: Asked[];
  conduct: Conduct;
}

export async function origin(stock: Pick<Stock, 'get'>, conduct = honest): Promise<Origin> {
  const server = createServer(({ url = '', headers }, response) => {
    const hash = url.replace('/v1/files/', '');
    const asked = { hash, from: Number(/\d+/.exec(headers.range ?? '0')), file: stock.get(hash) ?? Buffer.alloc(0) };
    own.requests.push(asked);
    response.setHeader('Access-Control-Allow-Origin', '*');
    if (asked.file.length > 0 || hash === linkOf(asked.file).hash) own.conduct(response, asked);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const own: Origin = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests: [], conduct };
  return own;
}
