/** Milliseconds between the moment that a frame shows and its drawing: time enough to make it and hand it over. */
const LEAD = 4;
/** While the page is late, it gets a fresh frame this often, but not for ever: a hidden page draws nothing. */
const LATE_PERIOD = 1000 / 60;
const LATEST = 1000;

/**
 * Makes each frame just before the page draws it, and always for a moment the same time before. So movement is even
 * however timers and messages jitter, the newest input is in it, and the page never waits for the worker.
 */
export class Pacer {
  /** This thread's clock less the page's. Messages take time, so the smallest difference is the truest. */
  private offset = Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Whether the page has yet to get a frame for the last moment that it named. */
  private owes = false;

  /** `make` gets the moment to show, on this thread's clock. */
  constructor(private readonly make: (moment: number) => void) {}

  /** Both times are on the page's clock. */
  expect(due: number, sentAt: number): void {
    const now = performance.now();
    this.offset = Math.min(this.offset, now - sentAt);
    const moment = due + this.offset - LEAD;
    clearTimeout(this.timer);
    this.schedule(moment > now ? moment : now + LATE_PERIOD, now + LATEST);
    // If the page is late already, has drawn sooner than it said, or may draw much sooner.
    const isUrgent = this.owes || moment <= now || moment > now + LATE_PERIOD;
    this.owes = !isUrgent;
    if (isUrgent) this.make(now);
  }

  private schedule(moment: number, giveUp: number): void {
    if (moment > giveUp) return;
    const refresh = (): void => {
      const shown = Math.max(moment, performance.now() - LEAD);
      this.schedule(shown + LATE_PERIOD, giveUp);
      this.owes = false;
      this.make(shown);
    };
    this.timer = setTimeout(refresh, Math.ceil(moment - performance.now()));
  }
}
