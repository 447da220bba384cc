import { TICK_RATE } from './protocol.ts';

/** A linear congruential generator, since `Math.random` takes no seed. */
export class Random {
  #state: number;

  constructor(seed: number) {
    // Seeds that are neighbours would otherwise start alike.
    this.#state = Math.imul(seed, 0x9e3779b9);
  }

  /** Evenly from `-limit` to `limit`. */
  within(limit: number): number {
    return (this.#fraction() * 2 - 1) * limit;
  }

  below(limit: number): number {
    return Math.floor(this.#fraction() * limit);
  }

  aboutEvery(seconds: number): boolean {
    return this.below(seconds * TICK_RATE) === 0;
  }

  #fraction(): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) | 0;
    return (this.#state >>> 0) / 2 ** 32;
  }
}
