import { clamp } from '../maths/curves';
import { length, offset } from '../maths/vector';
import type { Point } from '../maths/vector';
import type { SoundName } from './recipes';

/** A sound that a frame calls for. */
export interface Cue {
  /** The same on every frame. */
  readonly key: string;
  readonly sound: SoundName;
  readonly age: number;
  /** Null for a sound in the cockpit. */
  readonly at: Point | null;
}

export interface Listener {
  readonly position: Point;
  readonly yaw: number;
}

/** An older cue is history, as after a jump in a replay, and stays silent. */
const FRESH_SECONDS = 0.35;
/** Within this many metres, a sound is at full volume. */
const NEAR = 32;

/** Any faster, and a battle is only a rattle. */
const FASTEST_HEARD = 2;

/** How fast sounds play at a replay's speed, or 0 for silence. At a tenth of their pitch, most would be inaudible. */
export function paceOf(speed: number): number {
  return speed > 0 && speed <= FASTEST_HEARD ? speed ** 0.4 : 0;
}

/** Lets each cue sound once. */
export class Playlist {
  private played = new Set<string>();

  /** The cues to start now. It forgets those that have left the frame, so a moment that is replayed sounds again. */
  due(cues: readonly Cue[]): Cue[] {
    const due = cues.filter((cue) => cue.age >= 0 && cue.age < FRESH_SECONDS && !this.played.has(cue.key));
    this.played = new Set(cues.filter((cue) => cue.age >= 0).map((cue) => cue.key));
    return due;
  }
}

/** How loud a sound is, and how far to the right, from -1 to 1. */
export function placeSound(at: Point | null, { position, yaw }: Listener): { gain: number; pan: number } {
  if (!at) return { gain: 1, pan: 0 };
  const line = offset(position, at);
  const range = Math.max(NEAR, length(line));
  const right = line.x * Math.cos(yaw) - line.z * Math.sin(yaw);
  return { gain: (NEAR / range) ** 1.3, pan: clamp(right / range, -1, 1) * 0.85 };
}
