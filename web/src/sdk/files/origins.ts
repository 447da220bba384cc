/** Milliseconds for which an origin that failed comes last. It doubles with each failure in a row. */
const FIRST_REST = 30_000;
const LONGEST_REST = 600_000;

/** The places that have files, and which to ask first. */
export class Origins {
  private readonly lapses = new Map<string, { readonly count: number; readonly until: number }>();

  /** `listed` gives them in the order that is preferred. */
  constructor(private readonly listed: () => readonly string[]) {}

  inTurn(): string[] {
    const now = Date.now();
    const restOf = (origin: string): number => Math.max((this.lapses.get(origin)?.until ?? 0) - now, 0);
    return this.listed().toSorted((a, b) => restOf(a) - restOf(b));
  }

  /** Several downloads can meet the same failure, which counts once. */
  blame(origin: string): void {
    const [{ count, until }, now] = [this.lapses.get(origin) ?? { count: 0, until: 0 }, Date.now()];
    if (until > now) return;
    this.lapses.set(origin, { count: count + 1, until: now + Math.min(FIRST_REST * 2 ** count, LONGEST_REST) });
  }

  trust(origin: string): void {
    this.lapses.delete(origin);
  }
}
