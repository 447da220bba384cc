/**
 * A live match's frames, which bring each event's values only once. The Rust side is `wasm/abridger.rs`.
 *
 * ```text
 * count | for each recent event:  id | age
 * a flat frame, less the events that the one before it listed
 * ```
 */
import type { RecentEvent } from '../view';
import type { FrameDecoder, Moment } from './decoder';

export class AbridgedFrames {
  private list: Float64Array = new Float64Array(0);
  private flat: Float64Array | null = null;
  /** By their ids. */
  private known = new Map<number, unknown>();

  constructor(private readonly decoder: FrameDecoder) {}

  /** Of the newest frame. */
  get tick(): number | undefined {
    return this.flat?.[0];
  }

  /** It must get every frame. Only its new events are decoded, until one is drawn. */
  receive(values: Float64Array): void {
    const end = 1 + 2 * (values[0] ?? 0);
    [this.list, this.flat] = [values.subarray(1, end), values.subarray(end)];
    for (const { id, event } of this.decoder.decodeEvents(this.flat)) this.known.set(id, event);
    const isHalfStale = this.known.size > this.list.length;
    if (isHalfStale) this.known = new Map(this.events().map(({ id, event }) => [id, event]));
  }

  newest(): Moment | null {
    return this.flat && { ...this.decoder.decode(this.flat), events: this.events() };
  }

  private events(): RecentEvent<unknown>[] {
    const events = [];
    for (let at = 0; at < this.list.length; at += 2) {
      const id = this.list[at] ?? 0;
      const event = this.known.get(id);
      if (event !== undefined) events.push({ id, age: this.list[at + 1] ?? 0, event });
    }
    return events;
  }
}
