/** A relay on loopback that is slow and keeps breaking for a release's files. All else passes freely. */
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import type { AddressInfo, Socket } from 'node:net';
import { setTimeout as wait } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { Server } from './server';

export interface Faults {
  /** For all downloads together. */
  readonly bytesASecond: number;
  /** Every download is cut off each time that so many bytes have passed. */
  readonly cutEvery: number;
  /** Milliseconds for which none can begin after that. */
  readonly outage: number;
}

export class BadLink {
  url = '';
  sent = 0;
  cuts = 0;
  readonly requests: { readonly hash: string; readonly from: number }[] = [];
  /** Nothing passes while `sent` is beyond it. */
  quota = Infinity;
  private readonly downloads = new Set<Socket>();
  private freeAt = 0;
  private downUntil = 0;

  private constructor(private readonly faults: Faults) {}

  /** It lasts as long as the test. */
  static async to(server: Server, faults: Faults): Promise<BadLink> {
    const [link, open] = [new BadLink(faults), new Set<Socket>()];
    const listener = createServer({ noDelay: true }, (near) => {
      open.add(near);
      link.join(near, connect({ host: '127.0.0.1', port: Number(new URL(server.url).port), noDelay: true }));
    });
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => {
      open.forEach((socket) => socket.destroy());
      listener.close();
    });
    link.url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
    return link;
  }

  private join(near: Socket, far: Socket): void {
    near.on('error', () => null).on('data', (bytes) => this.hear(near, bytes.toString('latin1'))).pipe(far);
    near.on('close', () => {
      this.downloads.delete(near);
      far.destroy();
    });
    void this.carry(far, near).catch(() => null).then(() => near.end());
  }

  private hear(near: Socket, request: string): void {
    const hash = /^GET \/v1\/files\/(\w+)/.exec(request)?.[1];
    if (hash === undefined) return void this.downloads.delete(near);
    if (performance.now() < this.downUntil) return void near.destroy();
    this.downloads.add(near);
    this.requests.push({ hash, from: Number(/^range: bytes=(\d+)/im.exec(request)?.[1] ?? 0) });
  }

  private async carry(far: Socket, near: Socket): Promise<void> {
    const { bytesASecond, cutEvery, outage } = this.faults;
    for await (const bytes of far as AsyncIterable<Buffer>) {
      if (this.downloads.has(near)) {
        this.freeAt = Math.max(this.freeAt, performance.now()) + (bytes.length / bytesASecond) * 1000;
        await wait(this.freeAt - performance.now());
        while (this.sent > this.quota && near.writable) await wait(10);
        if (near.writable) this.sent += bytes.length;
      }
      if (!near.writable) return;
      near.write(bytes);
      if (this.sent < (this.cuts + 1) * cutEvery) continue;
      this.cuts += 1;
      this.downUntil = performance.now() + outage;
      this.downloads.forEach((socket) => socket.end());
    }
  }
}
