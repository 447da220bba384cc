/** A frame is made again this many milliseconds before it is due, with the newest input and snapshots. */
const LEAD = 4;
/** No frame shows a moment further ahead than this. */
const FARTHEST_AHEAD = 20;
/** While the page is late, it gets a fresh frame this often, but not for ever: a hidden page draws nothing. */
const LATE_PERIOD = 16;
const LATEST = 1000;

/**
 * Makes each frame for the moment at which the page will draw it, just before that moment. So movement is even
 * however the messages are timed, and the page never waits for the worker.
 */
export class Pacer {
  /** This thread's clock less the page's. Messages take time, so the smallest difference is the truest. */
  private offset = Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `make` gets the moment to show, on this thread's clock. */
  constructor(private readonly make: (moment: number) => void) {}

  /** Both times are on the page's clock. */
  expect(due: number, sentAt: number): void {
    const now = performance.now();
    this.offset = Math.min(this.offset, now - sentAt);
    this.stop();
    const moment = due + this.offset;
    // In case the timer fires late.
    this.make(Math.min(Math.max(moment, now), now + FARTHEST_AHEAD));
    this.schedule(moment - now > LEAD ? moment : Math.max(moment, now) + LATE_PERIOD, now + LATEST);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private schedule(moment: number, giveUp: number): void {
    if (moment > giveUp) return;
    const refresh = (): void => {
      const shown = Math.max(moment, performance.now());
      this.schedule(shown + LATE_PERIOD, giveUp);
      this.make(shown);
    };
    this.timer = setTimeout(refresh, moment - LEAD - performance.now());
  }
}
