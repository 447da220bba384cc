/** The places that have an address of their own. */
import type { Camera } from '../../sdk/view';

export const CAMERAS: readonly Camera['type'][] = ['own', 'follow', 'free'];

/** Where a replay opens. */
export interface Cue {
  /** Seconds from the match's start, at which it opens paused, or the newest moment of a match in progress. */
  readonly time?: number | 'live';
  readonly seat?: number;
  readonly camera?: Camera['type'];
}

export type Place =
  | { readonly page: 'lobby'; readonly game: string | null }
  | { readonly page: 'replays' }
  | { readonly page: 'replay'; readonly id: string; readonly cue: Cue }
  /** Its address is that of the list, since nobody else has the file. */
  | { readonly page: 'file'; readonly file: File };

/** A part of a cue that makes no sense is left out. */
export function placeOf(search: string): Place {
  const query = new URLSearchParams(search);
  const id = query.get('replay');
  if (id === null) return query.has('replays') ? { page: 'replays' } : { page: 'lobby', game: query.get('game') };
  const [time, seat] = [query.get('t') ?? '', query.get('seat') ?? ''];
  const camera = CAMERAS.find((type) => type === query.get('camera'));
  const cue: Cue = {
    ...(time === 'live' && { time }),
    ...(/^\d{1,9}(\.\d+)?$/.test(time) && { time: Number(time) }),
    ...(/^\d{1,3}$/.test(seat) && { seat: Number(seat) }),
    ...(camera && { camera }),
  };
  return { page: 'replay', id, cue };
}

export function addressOf(place: Place): string {
  if (place.page === 'lobby') return place.game === null ? '/' : `/?game=${encodeURIComponent(place.game)}`;
  if (place.page !== 'replay') return '/?replays';
  const { time, seat, camera = 'own' } = place.cue;
  const query = new URLSearchParams({ replay: place.id });
  // Rounded up, or a link to a whole tick would show the one before.
  if (time !== undefined) query.set('t', time === 'live' ? time : String(Math.ceil(Math.max(time, 0) * 1000) / 1000));
  if (seat !== undefined) query.set('seat', String(seat));
  if (camera !== 'own') query.set('camera', camera);
  return `/?${query.toString()}`;
}
