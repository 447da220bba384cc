/** What a WebSocket and a WebTransport session have in common. */

export type Bytes = Uint8Array<ArrayBuffer>;

export type TransportName = 'WebTransport' | 'WebSocket';

export interface Carrier {
  readonly name: TransportName;
  /** Shows the ticket. Call it once, after `onReady`. */
  enter(ticket: Bytes): void;
  /** Drops the packet if the link cannot take it: a later one says the same and more. */
  send(packet: Bytes): void;
  close(): void;
}

/** None is called before the carrier has been returned. */
export interface Listener {
  onReady(): void;
  onPacket(packet: Uint8Array): void;
  /** Also when it never became ready. */
  onEnd(): void;
}
