/** What a page and the replay viewer in a game's wasm say to each other. The Rust side is `wasm/viewer.rs`. */
import type { Ghost } from '../frames/decoder';
import type { Shapes } from '../frames/shape';
import type { Outcome } from '../worker/protocol';

export type Call =
  | { readonly append: Uint8Array }
  | 'open'
  | { readonly survey: { readonly growing: boolean } }
  | { readonly frame: { readonly time: number; readonly seat: number | null; readonly ghosts: boolean } };

/** What is fixed for one file. */
export interface Heading {
  readonly shapes: Shapes;
  readonly tickRate: number;
  readonly mode: string;
  /** By seat. */
  readonly teams: readonly number[];
  /** How many of the seats, from the first, people could take. */
  readonly openSeats: number;
  /** The tick at which the countdown ended. */
  readonly start: number;
  /** The seat whose client recorded it, or null for the server's whole record. */
  readonly seenBy: number | null;
  /** MessagePack. */
  readonly content: Uint8Array;
  /** Whether the present game could read the content. */
  readonly contentFits: boolean;
}

export type Opening = Heading | { readonly otherGame: string };

export type Mark = { readonly tick: number } & (
  | { readonly type: 'highlight'; readonly name: string; readonly seat: number | null; readonly victim: number | null }
  | { readonly type: 'bookmark'; readonly seat: number; readonly note: string }
  | { readonly type: 'joined' | 'unknown' }
);

/** What a file holds so far. */
export interface Survey {
  readonly ticks: readonly [first: number, last: number] | null;
  /** For each seat, whether a person took it. */
  readonly people: readonly boolean[];
  readonly marks: readonly Mark[];
  readonly outcome: Outcome | null;
  readonly damage: readonly { readonly offset: number; readonly cause: string }[];
}

export interface FlatFrame {
  /** Little-endian doubles. */
  readonly values: Uint8Array;
  readonly ghosts: readonly Ghost[];
  /** The first tick that the file holds from the time asked for. */
  readonly next: number | null;
}
