/** One link to a match, over whichever transport is ready first. */
import type { Bytes, Carrier, Listener, TransportName } from './carrier';
import type { Arrival, Invitation } from './protocol';
import { openWebSocket } from './websocket';
import { openWebTransport } from './webtransport';

/** Milliseconds for which WebTransport is tried alone. Blocked UDP gives no error, only silence. */
const HEAD_START = 1000;
/** Milliseconds. A session that was open for so long and brought nothing does not carry datagrams. */
const TRIAL = 2000;

export const UNREACHABLE = 'the server cannot be reached';

export class Link {
  /** Those that may still become ready, or else the one that did. */
  private readonly carriers = new Set<Carrier>();
  private chosen: { readonly carrier: Carrier; readonly at: number } | null = null;
  /** Set until the WebSocket is begun. */
  private fallback: ReturnType<typeof setTimeout> | undefined;
  private heard = false;

  /** `onNoDatagrams` is called if WebTransport was offered and turns out not to work. */
  constructor(
    private readonly invitation: Invitation,
    private readonly deliver: (arrival: Arrival) => void,
    private readonly onNoDatagrams: () => void,
  ) {
    const offer = invitation.webtransport;
    try {
      if (offer) this.begin((listener) => openWebTransport(offer, listener));
    } catch {
      onNoDatagrams();
    }
    if (this.carriers.size > 0) this.fallback = setTimeout(() => this.fallBack(), HEAD_START);
    else this.fallBack();
  }

  get transport(): TransportName | null {
    return this.chosen?.carrier.name ?? null;
  }

  send(packet: Bytes): void {
    this.chosen?.carrier.send(packet);
  }

  /** Nothing is delivered after this. */
  close(): void {
    const { chosen } = this;
    const wasMute = chosen && !this.heard && performance.now() - chosen.at >= TRIAL;
    if (wasMute && chosen.carrier.name === 'WebTransport') this.onNoDatagrams();
    this.keepOnly(null);
    this.chosen = null;
  }

  private begin(open: (listener: Listener) => Carrier): void {
    const carrier: Carrier = open({
      onReady: () => {
        if (this.carriers.has(carrier)) this.choose(carrier);
      },
      onPacket: (packet) => {
        if (this.chosen?.carrier !== carrier) return;
        this.heard = true;
        this.deliver({ packet: [this.invitation.link, packet] });
      },
      onEnd: () => {
        if (this.carriers.delete(carrier)) this.mourn();
      },
    });
    this.carriers.add(carrier);
  }

  private fallBack(): void {
    this.stopWaiting();
    this.begin((listener) => openWebSocket(this.invitation.websocket, listener));
  }

  /** A ticket makes one link, so only the winner shows it. */
  private choose(carrier: Carrier): void {
    const { link, ticket, webtransport } = this.invitation;
    this.keepOnly(carrier);
    this.chosen = { carrier, at: performance.now() };
    // Not as soon as it fails: in an outage both do, and that says nothing about UDP.
    if (webtransport && carrier.name === 'WebSocket') this.onNoDatagrams();
    carrier.enter(new TextEncoder().encode(ticket));
    this.deliver({ opened: link });
  }

  private mourn(): void {
    if (this.fallback !== undefined) {
      this.fallBack();
    } else if (this.carriers.size === 0) {
      const cause = this.chosen ? 'the connection to the server was lost' : UNREACHABLE;
      this.close();
      this.deliver({ closed: [this.invitation.link, cause] });
    }
  }

  private keepOnly(kept: Carrier | null): void {
    this.stopWaiting();
    for (const carrier of this.carriers) {
      if (carrier === kept) continue;
      this.carriers.delete(carrier);
      carrier.close();
    }
  }

  private stopWaiting(): void {
    clearTimeout(this.fallback);
    this.fallback = undefined;
  }
}
