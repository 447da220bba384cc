/** Where the operator is, as in `/console#/players/ID?game=brawl`. */
import { signal } from '@preact/signals';

export type Query = Readonly<Record<string, string | undefined>>;

export interface Place {
  /** The `path` of a section. */
  readonly section: string;
  /** The parts of the path after it. */
  readonly rest: readonly string[];
  readonly query: Query;
  readonly game: string | undefined;
}

export const place = signal(placeOf(location.hash));
addEventListener('hashchange', () => (place.value = placeOf(location.hash)));

/** An `href`. It stays in the chosen game, unless the query names another. */
export function link(path: readonly string[], query: Query = {}): string {
  const fields = Object.entries({ game: place.value.game, ...query });
  const search = new URLSearchParams(fields.filter((field): field is [string, string] => Boolean(field[1]))).toString();
  return `#/${path.map(encodeURIComponent).join('/')}${search && `?${search}`}`;
}

export function go(path: readonly string[], query?: Query): void {
  location.hash = link(path, query);
}

/** Changes some of the page's filters, with no step in the browser's history. */
export function refine(query: Query): void {
  const { section, rest, query: before } = place.value;
  history.replaceState(null, '', link([section, ...rest], { ...before, ...query }));
  place.value = placeOf(location.hash);
}

function placeOf(hash: string): Place {
  const [, path = '', search = ''] = /^#?\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  const [section = '', ...rest] = path.split('/').filter(Boolean).map(decoded);
  const query: Query = Object.fromEntries(new URLSearchParams(search));
  return { section, rest, query, game: query.game };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
