/** Runs a task at once, and then at most once in each pause, however often it is asked for. */
export class Throttle {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isWanted = false;

  constructor(
    /** Milliseconds. */
    private readonly pause: number,
    private readonly task: () => void,
  ) {}

  ask(): void {
    this.isWanted = true;
    if (this.timer === undefined) this.run();
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private run(): void {
    this.timer = undefined;
    if (!this.isWanted) return;
    this.isWanted = false;
    this.timer = setTimeout(() => this.run(), this.pause);
    this.task();
  }
}
