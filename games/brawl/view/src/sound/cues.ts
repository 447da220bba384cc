/** The sounds that a scene calls for. */
import { clamp, distance } from '../maths';
import type { Point } from '../maths';
import { fighterAt, recent, since } from '../scene/scene';
import type { Scene } from '../scene/scene';
import type { SoundName } from './tunes';

export interface Cue {
  /** The same on every frame, so that it plays once. */
  readonly key: string;
  readonly sound: SoundName;
  /** From 0 to 1. */
  readonly gain: number;
  /** From -1 on the left to 1. */
  readonly pan: number;
}

/** In seconds. What is older is history, as after a jump in a replay. */
const FRESH = 0.4;
/** In metres. */
const EARSHOT = 22;

export function cuesOf(scene: Scene): Cue[] {
  const { centre, own, frame, content } = scene;
  const cues: Cue[] = [];
  const add = (sound: SoundName, key: number | string, at: Point | undefined): void => {
    const gain = at ? clamp(1 - distance(at, centre) / EARSHOT) ** 2 : 0;
    if (at && gain > 0) cues.push({ key: `${sound} ${key}`, sound, gain, pan: (at.x - centre.x) / EARSHOT });
  };

  for (const { id, at, amount } of recent(scene, 'hit', FRESH)) add(amount > 0 ? 'hit' : 'block', id, at);
  for (const { id, at } of recent(scene, 'kill', FRESH)) add('fall', id, at);
  for (const { id, seat } of recent(scene, 'cast', FRESH)) add('cast', id, fighterAt(scene, seat)?.position);
  for (const { id } of recent(scene, 'shrink', FRESH)) add('alarm', id, centre);
  for (const type of ['learn', 'level_up'] as const) {
    for (const { id, seat } of recent(scene, type, FRESH)) if (seat === own?.seat) add(type, id, centre);
  }
  for (const fighter of scene.fighters) {
    const { seat, struck, position } = fighter;
    if (since(scene, fighter, struck) < FRESH) add('swing', `${seat} ${struck}`, position);
  }
  for (const shot of frame.world.shots) {
    if (shot.burst && content.shots[shot.kind].blast > 0) add('blast', `${shot.seat} ${shot.since}`, shot.position);
  }
  // Eating has no event, but every bite gives a new key.
  if (own?.xp) add('bite', own.xp, centre);
  if (frame.secondsToStart > 0) add('count', Math.ceil(frame.secondsToStart), centre);
  return cues;
}
