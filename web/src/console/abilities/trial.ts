/** “Try it”: a private room that plays by the changed files. */
import { addressOf } from '../../pages/address';
import { deviceLabel } from '../../pages/device';
import { Problem } from '../../sdk/problem';
import { BrowserVault } from '../../sdk/services/browser-vault';
import { Http } from '../../sdk/services/http';
import { Identity } from '../../sdk/services/identity';
import { call } from '../api';
import { dotted, written } from './toml/values';

const ROOM = 'Ability trial';

const http = new Http(location.origin);
let player: Identity | undefined;

/** Opens it in a new tab, for the player that this browser is in the lobby. They become a designer. */
export async function tryOut(game: string, changed: ReadonlyMap<string, string>): Promise<void> {
  // A browser opens a tab only in answer to a press, and not after a wait.
  const tab = open('about:blank');
  if (!tab) throw new Problem('The browser has blocked the new tab. Allow pop-ups for this site, then try again.');
  try {
    await prepareRoom(game, [...changed].map(([file, text]) => overrideOf(file, text)).join('\n'));
    tab.opener = null;
    tab.location.replace(new URL(addressOf({ page: 'rooms', game }), location.origin));
  } catch (error) {
    tab.close();
    throw error;
  }
}

async function prepareRoom(game: string, overrides: string): Promise<void> {
  player ??= new Identity(http, new BrowserVault(), deviceLabel());
  await player.resume();
  const id = player.player();
  if (id === null) throw new Problem('This browser has no player. Sign in to the game in the lobby, then try again.');
  if (!(await http.call('GET /v1/account', {}, player)).designer) {
    await call('PUT /v1/admin/players/{id}/designer', { id, designer: true });
  }
  const { room } = await http.call('GET /v1/activity', {}, player);
  // Whoever has joined an earlier trial stays for this one.
  if (room?.name === ROOM && room.game === game && room.members[0]?.player_id === id) {
    await http.call('PUT /v1/room/overrides', { overrides }, player);
  } else {
    await http.call('POST /v1/rooms', { game, name: ROOM, overrides }, player);
  }
}

/** The whole file, since a change of single keys could take nothing away. */
function overrideOf(file: string, text: string): string {
  return `${dotted(['abilities', file])} = ${text.includes("'''") ? written(text) : `'''\n${text}'''`}`;
}
