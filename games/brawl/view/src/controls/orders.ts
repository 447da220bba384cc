import type { Input } from '../schema';
import { CHOICES, SKILLS } from './actions';
import type { Action, Reading } from './actions';

/** In milliseconds. A choice is held long enough to reach a tick, and let go long enough for the next to count. */
const [HOLD, REST] = [150, 80];

/** Turns readings into the game's input. */
export class Orders {
  /** The actions that began with the last reading. */
  begun: readonly Action[] = [];
  private held: readonly Action[] = [];
  private heading = 0;
  private choice = { index: 0, at: -Infinity };
  private waiting: number | null = null;

  take(readings: readonly Reading[], now: number): Input {
    const actions = readings.flatMap((reading) => reading.actions);
    this.begun = [...new Set(actions)].filter((action) => !this.held.includes(action));
    this.held = actions;

    const way = readings.find((reading) => reading.way)?.way;
    if (way) this.heading = Math.atan2(way.y, way.x);
    const [first = false, second = false, third = false] = SKILLS.map((skill) => actions.includes(skill));
    return {
      heading: this.heading,
      walk: Boolean(way),
      strike: actions.includes('strike'),
      skills: [first, second, third],
      choose: this.choose(now),
    };
  }

  private choose(now: number): number | null {
    const pressed = CHOICES.findIndex((choice) => this.begun.includes(choice));
    if (pressed >= 0) this.waiting = pressed;
    if (this.waiting !== null && now >= this.choice.at + HOLD + REST) {
      [this.choice, this.waiting] = [{ index: this.waiting, at: now }, null];
    }
    return now < this.choice.at + HOLD ? this.choice.index : null;
  }
}
