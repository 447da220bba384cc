/**
 * The page and its worker watch each other. While the page is frozen the worker's beats pile up, and while the worker
 * is, the page hears none. A laptop that sleeps stops both, so neither happens.
 */
import type { Fault } from './fault';

/** Milliseconds between two beats. */
export const BEAT = 500;
/** In beats. */
const [PAGE_FREEZE, WORKER_FREEZE] = [10, 20];

/** Of Chromium's long animation frames. */
interface LongFrame extends PerformanceEntry {
  readonly scripts: readonly { duration: number; sourceURL: string; sourceFunctionName: string }[];
}

interface Backlog {
  beats: number;
  /** When the first was sent, and when the page came to it. */
  readonly from: number;
  readonly until: number;
  readonly tick: number | undefined;
}

export class Freezes {
  private backlog: Backlog | null = null;
  /** Beats that the page has waited for in vain. The worker owes none until it has begun. */
  private silence = -Infinity;
  private shownAt = 0;
  /** The script that last ran for seconds, where the browser tells. */
  private culprit: { readonly stack: string; readonly at: number } | null = null;
  private readonly watching = new AbortController();

  /** `tick` gives that of the worker's newest frame. */
  constructor(
    private readonly tick: () => number | undefined,
    private readonly onFreeze: (fault: Fault) => void,
  ) {
    const { signal } = this.watching;
    const timer = setInterval(() => this.wait(), BEAT);
    signal.addEventListener('abort', () => clearInterval(timer));
    document.addEventListener('visibilitychange', () => (this.shownAt = Date.now()), { signal });
    if (!PerformanceObserver.supportedEntryTypes.includes('long-animation-frame')) return;
    const observer = new PerformanceObserver((frames) => this.suspect(frames.getEntries() as LongFrame[]));
    observer.observe({ type: 'long-animation-frame' });
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /** `sentAt` is by `Date.now()`, which the two threads share. */
  hear(sentAt: number): void {
    const [now, { backlog }] = [Date.now(), this];
    this.silence = 0;
    if (backlog && sentAt >= backlog.from && sentAt <= backlog.until) {
      backlog.beats += 1;
      return;
    }
    if (backlog && backlog.beats >= PAGE_FREEZE && !document.hidden && this.shownAt < backlog.from) {
      const message = `The page froze for ${backlog.beats * BEAT / 1000} s`;
      const stack = this.culprit && this.culprit.at >= backlog.from ? this.culprit.stack : undefined;
      this.onFreeze({ kind: 'freeze', message, stack, tick: backlog.tick });
    }
    this.backlog = now - sentAt > BEAT ? { beats: 1, from: sentAt, until: now, tick: this.tick() } : null;
  }

  stop(): void {
    this.watching.abort();
  }

  private wait(): void {
    if (document.hidden || ++this.silence !== WORKER_FREEZE) return;
    const message = `The game's worker froze for over ${WORKER_FREEZE * BEAT / 1000} s`;
    this.onFreeze({ kind: 'freeze', message, tick: this.tick() });
  }

  private suspect(frames: readonly LongFrame[]): void {
    const script = frames.flatMap(({ scripts }) => scripts).find(({ duration }) => duration > PAGE_FREEZE * BEAT / 2);
    if (!script?.sourceURL) return;
    this.culprit = { stack: `at ${script.sourceFunctionName || '<anonymous>'} (${script.sourceURL})`, at: Date.now() };
  }
}
