/** What the page, the worker and a game's wasm say to each other. The Rust side is `wasm/protocol.rs`. */
import type { Shapes } from '../frames/shape';
import type { Player } from '../view';

export interface Entry {
  readonly mode: string | null;
  readonly name: string | null;
}

export interface Outcome {
  /** A team, or null in a draw. */
  readonly winner: number | null;
  /** Each has a value for every seat. */
  readonly statistics: readonly { readonly name: string; readonly values: readonly number[] }[];
}

export type Screen =
  | { readonly screen: 'lobby'; readonly problem: string | null }
  | { readonly screen: 'joining' }
  | { readonly screen: 'match'; readonly cutOff: boolean }
  | { readonly screen: 'result'; readonly outcome: Outcome };

/** What is fixed for one match. */
export interface Briefing {
  readonly shapes: Shapes;
  readonly tickRate: number;
  /** MessagePack. */
  readonly content: Uint8Array;
  readonly mode: string;
  readonly seat: number;
}

/** From the player. */
export type Wish = 'leave' | { readonly play: Entry } | { readonly input: readonly number[] };

/** From the network. */
export type Arrival =
  | { readonly response: { readonly status: number; readonly body: Uint8Array } }
  | { readonly requestFailed: string }
  | { readonly opened: number }
  | { readonly packet: readonly [link: number, bytes: Uint8Array] }
  | { readonly closed: readonly [link: number, cause: string] };

/** Times are milliseconds on the worker's clock. */
export type Call = readonly [now: number, what: Wish | Arrival | 'update' | { readonly frame: number }];

/** For the network. */
export type Errand =
  | { readonly request: { readonly path: string; readonly body: Uint8Array<ArrayBuffer> | null } }
  | { readonly connect: { readonly link: number; readonly url: string; readonly ticket: string } }
  | { readonly send: readonly [link: number, bytes: Uint8Array<ArrayBuffer>] }
  | { readonly close: number };

/** For the page. A match's briefing and roster come before its screen. */
export type News =
  | { readonly briefing: Briefing }
  | { readonly roster: readonly Player[] }
  | { readonly screen: Screen };

export interface Reply {
  readonly errands: readonly Errand[];
  readonly news: readonly News[];
  /** Little-endian doubles. */
  readonly frame: Uint8Array | null;
  /** When to call `update`, if nothing else happens first. */
  readonly wake: number | null;
}

export type ToWorker =
  | { readonly rules: WebAssembly.Module }
  | { readonly wish: Wish }
  | { readonly draws: { readonly due: number; readonly sentAt: number } };

export type ToPage = News | { readonly frame: Float64Array } | { readonly crash: string };
