/** The reports that wait for the server. They outlast the page where the browser allows it, and its tabs share them. */
import type { Request } from '../services/routes';

export interface Waiting {
  readonly report: Request<'POST /v1/errors'>;
  /** Who was signed in. */
  readonly player: string | null;
  readonly at: number;
}

const KEY = 'matchlock.errors';
/** The first are kept, since later errors often only follow from them. */
const MAX_REPORTS = 20;
/** Milliseconds. The server takes none that is older. */
const LIFETIME = 7 * 86_400_000;

export class Outbox {
  /** Set once storage has turned out to be blocked or full. */
  private unstored: readonly Waiting[] | null = null;

  all(): readonly Waiting[] {
    try {
      const waiting = this.unstored ?? JSON.parse(localStorage.getItem(KEY) ?? '[]') as Waiting[];
      return waiting.filter(({ at, report }) => Date.now() - at < LIFETIME && typeof report.id === 'string');
    } catch {
      return [];
    }
  }

  add(waiting: Waiting): void {
    this.keep([...this.all(), waiting].slice(0, MAX_REPORTS));
  }

  remove({ report: { id } }: Waiting): void {
    this.keep(this.all().filter(({ report }) => report.id !== id));
  }

  private keep(waiting: readonly Waiting[]): void {
    try {
      localStorage.setItem(KEY, JSON.stringify(waiting));
      this.unstored = null;
    } catch {
      this.unstored = waiting;
    }
  }
}
