import type { Request } from '../../sdk/services';
import type { Search } from '../address';

/** A search's days are whole ones in the player's time zone. One that makes no sense is left out. */
export function requestOf({ from, to, pinned, ...names }: Search): Request<'GET /v1/replays'> {
  return { ...names, since: midnightOf(from, 0), until: midnightOf(to, 1), pinned: pinned ? true : undefined };
}

/** In seconds since the Unix epoch, so many days after the start of `day`. */
function midnightOf(day: string | undefined, later: number): number | undefined {
  const date = new Date(`${day ?? ''}T00:00`);
  const seconds = date.setDate(date.getDate() + later) / 1000;
  return Number.isNaN(seconds) ? undefined : seconds;
}
