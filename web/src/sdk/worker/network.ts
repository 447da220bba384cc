/** The browser's HTTP and links, run for the wasm. */
import type { Bytes, TransportName } from './carrier';
import { Link, UNREACHABLE } from './link';
import type { Arrival, Errand, Invitation } from './protocol';

const MESSAGEPACK = 'application/msgpack';
/** Milliseconds. */
const REQUEST_LIMIT = 30_000;
/** Milliseconds for which WebTransport is not tried again, once it has failed. */
const DISTRUST = 10 * 60_000;

export class Network {
  private request = new AbortController();
  /** A client has one link at a time. */
  private newest: { readonly id: number; readonly link: Link } | null = null;
  private noDatagramsUntil = 0;

  /** `deliver` is never called from within `run`. */
  constructor(private readonly deliver: (arrival: Arrival) => void) {}

  get transport(): TransportName | null {
    return this.newest?.link.transport ?? null;
  }

  run(errand: Errand): void {
    if ('send' in errand) this.send(...errand.send);
    else if ('connect' in errand) this.connect(errand.connect);
    else if ('close' in errand) this.close(errand.close);
    else void this.fetch(errand.request.path, errand.request.body);
  }

  stop(): void {
    this.request.abort();
    this.close(this.newest?.id);
  }

  /** A new request replaces the one in flight. */
  private async fetch(path: string, body: Bytes | null): Promise<void> {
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

  private connect(invitation: Invitation): void {
    // First, since how the old link fared says what to try.
    this.close(this.newest?.id);
    const webtransport = Date.now() >= this.noDatagramsUntil ? invitation.webtransport : null;
    const link = new Link({ ...invitation, webtransport }, this.deliver, () => {
      this.noDatagramsUntil = Date.now() + DISTRUST;
    });
    this.newest = { id: invitation.link, link };
  }

  private send(id: number, packet: Bytes): void {
    if (this.newest?.id === id) this.newest.link.send(packet);
  }

  private close(id: number | undefined): void {
    if (this.newest?.id !== id) return;
    this.newest?.link.close();
    this.newest = null;
  }
}
