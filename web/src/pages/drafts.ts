/** Reloads the page when the game that someone is working on has changed. The match that it was in is resumed. */
import type { Game } from '../sdk/services';

/** Milliseconds. */
const INTERVAL = 500;

let isFollowing = false;

function draftOf(games: readonly Game[]): string {
  return games.map(({ draft }) => draft ?? '').join('');
}

/** It does nothing unless the server runs with `--view`. */
export function followDrafts(games: readonly Game[], fetchGames: () => Promise<{ games: readonly Game[] }>): void {
  if (isFollowing || !draftOf(games)) return;
  isFollowing = true;
  const look = async (): Promise<void> => {
    // The server is away while new rules are built.
    const now = await fetchGames().catch(() => ({ games }));
    if (draftOf(now.games) === draftOf(games)) setTimeout(() => void look(), INTERVAL);
    else location.reload();
  };
  void look();
}
