/** A game's test realm is a game of its own, which a publication opens and a rollback may close. */
import { isTestRealm, plainName, SUFFIX } from '../../pages/realms';
import { call, game, games } from '../api';

export type Channel = 'live' | 'test';

export const CHANNELS = { live: 'Live', test: 'Test realm' } as const;

/** That of the game which is chosen in the side bar. */
export function ownChannel(): Channel {
  return isTestRealm(game.value?.name) ? 'test' : 'live';
}

export function nameIn(channel: Channel): string {
  const name = plainName(game.value?.name ?? '');
  return channel === 'test' ? name + SUFFIX : name;
}

/** Brings the side bar's list up to date. A failure only leaves it as it was. */
export async function refreshGames(): Promise<void> {
  games.value = (await call('GET /v1/games').catch(() => null))?.games ?? games.value;
}
