/** The SDK's own clients, with a WebSocket each. */
import { subscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { Client, type Room } from '@colyseus/sdk';
import { fail, matchesArgument, report } from './contract.ts';
import { AXES, INPUT, ROOM, SEATS, World } from './protocol.ts';
import { Random } from './random.ts';

const matches = matchesArgument();
const address = process.argv[3] ?? fail('the arguments are MATCHES ADDRESS');

// The SDK hides its sockets, and only they know the bytes with their framing.
const sockets: Socket[] = [];
subscribe('net.client.socket', (message) => sockets.push((message as { socket: Socket }).socket));

let states = 0;
report(() => [states, sockets.reduce((bytes, socket) => bytes + socket.bytesRead, 0)]);

const random = new Random(0);
const axes = new Float32Array(AXES);
const input = new Uint8Array(axes.buffer);

/** A state comes on every tick, so answering each needs no timer. */
function play(room: Room): void {
  room.reconnection.enabled = false;
  room.onLeave((code) => fail(`a client was disconnected with code ${code}`));
  room.onStateChange(() => {
    states++;
    for (let axis = 0; axis < AXES; axis++) axes[axis] = random.within(1);
    room.sendBytes(INPUT, input);
  });
}

async function fillMatch(client: Client): Promise<void> {
  const first = await client.create(ROOM, {}, World);
  play(first);
  const others = Array.from({ length: SEATS - 1 }, async () => play(await client.joinById(first.roomId, {}, World)));
  await Promise.all(others);
}

try {
  const client = new Client(`http://${address}`);
  for (let match = 0; match < matches; match++) await fillMatch(client);
} catch (error) {
  fail(`cannot join a match at ${address}: ${String(error)}`);
}
