/** Radians a second. A key starts slowly, so that a tap can aim at a far mech. */
const FIRST_RATE = 0.5;
const FULL_RATE = 1.8;
const SLOW_SECONDS = 0.2;

/** How far a key has turned the aim after it has been held for so long. */
export function turnedAfter(seconds: number): number {
  const held = Math.max(0, seconds);
  return FIRST_RATE * Math.min(held, SLOW_SECONDS) + FULL_RATE * Math.max(0, held - SLOW_SECONDS);
}

/**
 * Two opposite keys that turn the aim. It goes by when they went down and up, in milliseconds, and not by when the
 * page got to hear of it. So a press turns the same angle however slowly the page draws.
 */
export class TurnKeys {
  private readonly held = new Map<string, { readonly since: number; counted: number }>();
  private angle = 0;

  constructor(
    private readonly plus: string,
    private readonly minus: string,
  ) {}

  press(code: string, time: number): void {
    if (code !== this.plus && code !== this.minus) return;
    if (!this.held.has(code)) this.held.set(code, { since: time, counted: 0 });
  }

  release(code: string, time: number): void {
    this.count(code, time);
    this.held.delete(code);
  }

  releaseAll(): void {
    this.held.clear();
  }

  /** The angle turned since the last call. */
  take(now: number): number {
    for (const code of this.held.keys()) this.count(code, now);
    const { angle } = this;
    this.angle = 0;
    return angle;
  }

  private count(code: string, time: number): void {
    const key = this.held.get(code);
    if (!key) return;
    const turned = turnedAfter((time - key.since) / 1000);
    this.angle += (turned - key.counted) * (code === this.plus ? 1 : -1);
    key.counted = turned;
  }
}
