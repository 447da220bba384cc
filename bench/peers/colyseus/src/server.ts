/** One process, with a room for each match. */
import { Console } from 'node:console';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { defineRoom, defineServer, Room } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { matchesArgument, report } from './contract.ts';
import { Game } from './game.ts';
import { AXES, INPUT, ROOM, SEATS, TICK_RATE, type World } from './protocol.ts';

const HOST = '127.0.0.1';

const mostMatches = matchesArgument();
const totals = { matches: 0, clients: 0, ticks: 0, inputs: 0, states: 0 };

class Arena extends Room<{ state: World }> {
  override maxClients = SEATS;

  override onCreate(): void {
    if (totals.matches === mostMatches) throw new Error(`The server was started for ${mostMatches} matches.`);
    const game = new Game(totals.matches++);
    this.state = game.world;

    // The workload decodes its inputs, and steers nothing by them.
    const axes = new Float32Array(AXES);
    this.onMessageBytes(INPUT, (_, bytes: Buffer) => {
      for (let axis = 0; axis < AXES; axis++) axes[axis] = bytes.readFloatLE(4 * axis);
      totals.inputs++;
    });

    this.setFixedTimestep(({ tick }) => {
      game.step(tick);
      totals.ticks++;
      if (this.broadcastPatch()) totals.states += this.clients.length;
    }, TICK_RATE);
    // Set before the timestep, this would start a timer that takes the clock's time from it.
    this.patchRate = null;
  }

  override onJoin(): void {
    totals.clients++;
  }

  override onLeave(): void {
    totals.clients--;
  }
}

const http = createServer();
await defineServer({
  rooms: { [ROOM]: defineRoom(Arena) },
  transport: new WebSocketTransport({ server: http }),
  logger: new Console(process.stderr),
  greet: false,
  gracefullyShutdown: false,
}).listen(0, HOST);

console.log(`${HOST}:${(http.address() as AddressInfo).port}`);
report(() => [totals.clients, totals.ticks, totals.inputs, totals.states]);
