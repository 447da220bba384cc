import type { Bytes, Carrier, Listener } from './carrier';
import type { WebTransportOffer } from './protocol';

/** How many datagrams may wait each way. A browser's own limit can be one, which would lose most of a burst. */
const BACKLOG = 32;
/** Milliseconds after which an unsent datagram is of no use. */
const STALE = 400;
/** Each limit has an older name and a newer one. */
const QUEUES = {
  incomingHighWaterMark: BACKLOG,
  incomingMaxBufferedDatagrams: BACKLOG,
  outgoingHighWaterMark: BACKLOG,
  outgoingMaxBufferedDatagrams: BACKLOG,
  outgoingMaxAge: STALE,
};
/** Milliseconds for a farewell to leave, since closing throws away what has not. */
const LINGER = 200;

/** Browsers have either `createWritable` or the older `writable`. */
type Datagrams = WebTransportDatagramDuplexStream & { createWritable?(): WritableStream<Bytes> };

/** Throws where the browser has no WebTransport, as on an insecure origin, or cannot use the offer. */
export function openWebTransport({ url, certificate_hashes }: WebTransportOffer, listener: Listener): Carrier {
  const hashes = certificate_hashes.map((hash) => ({ algorithm: 'sha-256', value: bytesOf(hash) }));
  const pinned = hashes.length > 0 && { serverCertificateHashes: hashes };
  const session = new WebTransport(url, { requireUnreliable: true, congestionControl: 'low-latency', ...pinned });
  const datagrams: Datagrams = session.datagrams;
  Object.assign(datagrams, QUEUES);
  const writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
  const reader = (datagrams.readable as ReadableStream<Uint8Array>).getReader();

  const listen = async (): Promise<void> => {
    await session.ready;
    listener.onReady();
    for (let next = await reader.read(); !next.done; next = await reader.read()) listener.onPacket(next.value);
  };
  const show = async (ticket: Bytes): Promise<void> => {
    const stream = (await session.createUnidirectionalStream()).getWriter();
    await stream.write(ticket);
    await stream.close();
  };
  // Whatever fails also ends the reading, which is where the listener hears of it.
  const ignore = (): void => undefined;
  session.closed.catch(ignore);
  void listen().catch(ignore).then(() => listener.onEnd());

  return {
    name: 'WebTransport',
    enter: (ticket) => void show(ticket).catch(ignore),
    send(packet): void {
      if ((writer.desiredSize ?? 0) > -BACKLOG) writer.write(packet).catch(ignore);
    },
    close: () => void setTimeout(() => session.close(), LINGER),
  };
}

function bytesOf(hex: string): Bytes {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}
