/** One request for the rest of a file. */
import type { Link } from '../services/types';

/** An origin that sends less than this many bytes in its time has stalled. */
export const HEADWAY = 2048;

export interface Transfer {
  readonly origin: string;
  readonly link: Link;
  /** How many bytes are here already. */
  readonly from: number;
  /** Milliseconds. */
  readonly stallLimit: number;
  readonly signal: AbortSignal;
  readonly onBytes: (bytes: Uint8Array<ArrayBuffer>) => void;
}

/** `wrong` is a file of another length. */
export type Ending = 'whole' | 'broken' | 'stalled' | 'wrong';

/** Never rejects. */
export async function transfer({ origin, link, from, stallLimit, signal, onBytes }: Transfer): Promise<Ending> {
  const request = new AbortController();
  const stop = (): void => request.abort();
  signal.addEventListener('abort', stop);
  let watchdog = setTimeout(stop, stallLimit);
  try {
    const { status, body } = await fetch(`${origin}/v1/files/${link.hash}`, {
      headers: from > 0 ? { Range: `bytes=${from}-` } : {},
      // The browser's cache would keep a second copy, and a corrupt one for ever.
      cache: 'no-store',
      credentials: 'omit',
      signal: request.signal,
    });
    if (!body || (status !== 200 && status !== 206)) return 'broken';
    // An origin that knows no ranges starts at the beginning.
    let position = status === 206 ? from : 0;
    let mark = position;
    const reader = body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const known = Math.max(from - position, 0);
      position += read.value.length;
      if (position > link.size) return 'wrong';
      if (position > from) onBytes(read.value.subarray(known));
      if (position - mark < HEADWAY) continue;
      mark = position;
      clearTimeout(watchdog);
      watchdog = setTimeout(stop, stallLimit);
    }
    if (position === link.size) return 'whole';
    return status === 206 ? 'broken' : 'wrong';
  } catch {
    return request.signal.aborted ? 'stalled' : 'broken';
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener('abort', stop);
    stop();
  }
}
