/** The replays that the server keeps. */
import { get } from '../games';
import { Problem } from '../problem';
import type { Outcome } from '../worker/protocol';

export interface Summary {
  readonly id: string;
  readonly game: string;
  readonly mode: string;
  /** In seconds since the Unix epoch. */
  readonly started_at: number;
  /** Each counts what can be watched so far. */
  readonly seconds: number;
  readonly bytes: number;
  readonly live: boolean;
  /** Whether there is only a log of inputs so far, as while a lockstep match is played. `bytes` are then the log's. */
  readonly log: boolean;
  readonly delay_seconds: number;
  readonly seats: number;
  readonly people: number;
  readonly highlights: number;
  readonly outcome: Outcome | null;
}

/** Names one of a match's two files. */
export type Recording = Pick<Summary, 'id' | 'log'>;

export interface Shelf {
  readonly replays: readonly Summary[];
  readonly next_cursor: string | null;
}

/** The server has no such replay, so asking again is of no use. */
export class Missing extends Problem {}

const PAGE = 20;
/** Milliseconds. */
const SUMMARY_LIMIT = 15_000;

/** Newest first. */
export async function listReplays(cursor: string | null): Promise<Shelf> {
  const query = new URLSearchParams({ limit: String(PAGE), ...(cursor !== null && { cursor }) });
  return (await (await ask(`/v1/replays?${query.toString()}`, promptly())).json()) as Shelf;
}

export async function describeReplay(id: string): Promise<Summary> {
  return (await (await ask(pathOf(id), promptly())).json()) as Summary;
}

/** The file's bytes from an offset on, as far as the server lets them out. */
export async function readReplay(
  recording: Recording,
  from: number,
  signal: AbortSignal,
): Promise<ReadableStream<Uint8Array>> {
  const response = await ask(fileOf(recording), { headers: from > 0 ? { Range: `bytes=${from}-` } : {}, signal });
  if (response.status === 416) return new Blob().stream();
  if (from > 0 && response.status !== 206) throw new Problem('The server did not send the part that was asked for.');
  return response.body ?? new Blob().stream();
}

/** Whether the file that was begun with may be longer than `length`. A summary counts only its own file's bytes. */
export function mayHaveGrown(begun: Recording, length: number, newest: Summary): boolean {
  return newest.bytes > length || newest.log !== begun.log || (begun.log && !newest.live);
}

export function fileOf({ id, log }: Recording): string {
  return `${pathOf(id)}/${log ? 'log' : 'file'}`;
}

function pathOf(id: string): string {
  if (!/^\d{1,20}$/.test(id)) throw new Missing('This link does not name a replay.');
  return `/v1/replays/${id}`;
}

function promptly(): RequestInit {
  return { signal: AbortSignal.timeout(SUMMARY_LIMIT) };
}

async function ask(url: string, options: RequestInit): Promise<Response> {
  const response = await get(url, { cache: 'no-store', ...options });
  if (response.ok || response.status === 416) return response;
  const { detail } = (await response.json().catch(() => ({}))) as { detail?: unknown };
  const cause = typeof detail === 'string' ? detail : `the server answered with status ${response.status}`;
  const { message } = Problem.of(cause);
  throw response.status === 404 ? new Missing(message) : new Problem(message);
}
