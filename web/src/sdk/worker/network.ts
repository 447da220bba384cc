/** The browser's HTTP and WebSockets, run for the wasm. */
import type { Arrival, Errand } from './protocol';

const MESSAGEPACK = 'application/msgpack';
/** Milliseconds. */
const REQUEST_LIMIT = 30_000;
/** Packets are dropped while this many bytes wait to be sent: a later one says the same and more. */
const SEND_BACKLOG = 8 << 10;
const UNREACHABLE = 'the server cannot be reached';

export class Network {
  private request = new AbortController();
  private readonly sockets = new Map<number, WebSocket>();

  /** `deliver` is never called from within `run`. */
  constructor(private readonly deliver: (arrival: Arrival) => void) {}

  run(errand: Errand): void {
    if ('send' in errand) this.send(...errand.send);
    else if ('connect' in errand) this.connect(errand.connect.link, errand.connect.url, errand.connect.ticket);
    else if ('close' in errand) this.close(errand.close);
    else void this.fetch(errand.request.path, errand.request.body);
  }

  stop(): void {
    this.request.abort();
    for (const link of this.sockets.keys()) this.close(link);
  }

  /** A new request replaces the one in flight. */
  private async fetch(path: string, body: Uint8Array<ArrayBuffer> | null): Promise<void> {
    this.request.abort();
    const request = (this.request = new AbortController());
    const limit = setTimeout(request.abort.bind(request), REQUEST_LIMIT);
    let arrival: Arrival;
    try {
      const headers = { Accept: MESSAGEPACK, ...(body && { 'Content-Type': MESSAGEPACK }) };
      const response = await fetch(path, { method: body ? 'POST' : 'GET', headers, body, signal: request.signal });
      arrival = { response: { status: response.status, body: new Uint8Array(await response.arrayBuffer()) } };
    } catch {
      arrival = { requestFailed: request.signal.aborted ? 'the server did not answer in time' : UNREACHABLE };
    }
    clearTimeout(limit);
    if (this.request === request) this.deliver(arrival);
  }

  private connect(link: number, address: string, ticket: string): void {
    const url = new URL(address, location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = new WebSocket(url);
    socket.binaryType = 'arraybuffer';
    this.sockets.set(link, socket);
    let cause = UNREACHABLE;
    socket.onopen = (): void => {
      cause = 'the connection to the server was lost';
      socket.send(new TextEncoder().encode(ticket));
      this.deliver({ opened: link });
    };
    socket.onmessage = ({ data }: MessageEvent<unknown>): void => {
      if (data instanceof ArrayBuffer) this.deliver({ packet: [link, new Uint8Array(data)] });
    };
    socket.onclose = (): void => {
      if (this.sockets.delete(link)) this.deliver({ closed: [link, cause] });
    };
  }

  private send(link: number, packet: Uint8Array<ArrayBuffer>): void {
    const socket = this.sockets.get(link);
    if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < SEND_BACKLOG) socket.send(packet);
  }

  private close(link: number): void {
    this.sockets.get(link)?.close();
    this.sockets.delete(link);
  }
}
