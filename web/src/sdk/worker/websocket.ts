import type { Carrier, Listener } from './carrier';

/** Packets are dropped while this many bytes wait to be sent. */
const SEND_BACKLOG = 8 << 10;

/** `address` is a URL, or a path on the page's server. */
export function openWebSocket(address: string, listener: Listener): Carrier {
  const url = new URL(address, location.href);
  url.protocol = url.protocol.replace('http', 'ws');
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => listener.onReady();
  socket.onclose = () => listener.onEnd();
  socket.onmessage = ({ data }: MessageEvent<unknown>): void => {
    if (data instanceof ArrayBuffer) listener.onPacket(new Uint8Array(data));
  };
  return {
    name: 'WebSocket',
    enter: (ticket) => socket.send(ticket),
    send(packet): void {
      if (socket.readyState === WebSocket.OPEN && socket.bufferedAmount < SEND_BACKLOG) socket.send(packet);
    },
    close: () => socket.close(),
  };
}
