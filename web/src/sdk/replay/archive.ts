/** The files of the replays that the server keeps. */
import { Problem } from '../problem';
import type { Client } from '../services/client';
import { Refusal } from '../services/refusal';
import type { ReplaySummary } from '../services/types';
import { later } from '../texts/later';

/** Names one of a match's two files. A log is all there is while a lockstep match is played. */
export type Recording = Pick<ReplaySummary, 'id' | 'log'>;

const RANGE_IS_PAST_THE_END = 416;

/** The file's bytes from an offset on, as far as the server lets them out. */
export async function readReplay(
  client: Pick<Client, 'download'>,
  recording: Recording,
  from: number,
  signal?: AbortSignal,
): Promise<ReadableStream<Uint8Array>> {
  try {
    const headers: Record<string, string> = from > 0 ? { Range: `bytes=${from}-` } : {};
    const response = await client.download(fileOf(recording), { headers, signal });
    if (from > 0 && response.status !== 206) {
      throw new Problem(later('The server did not send the part that was asked for.'));
    }
    return response.body ?? new Blob().stream();
  } catch (error) {
    if (error instanceof Refusal && error.status === RANGE_IS_PAST_THE_END) return new Blob().stream();
    throw error;
  }
}

/** Whether the file that was begun with may be longer than `length`. A summary counts only its own file's bytes. */
export function mayHaveGrown(begun: Recording, length: number, newest: ReplaySummary): boolean {
  return newest.bytes > length || newest.log !== begun.log || (begun.log && !newest.live);
}

export function fileOf({ id, log }: Recording): string {
  return `/v1/replays/${encodeURIComponent(id)}/${log ? 'log' : 'file'}`;
}
