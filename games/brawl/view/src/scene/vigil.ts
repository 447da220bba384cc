import { recent } from './scene';
import type { Scene } from './scene';

/** In seconds. */
const PATIENCE = 1;

/**
 * In a live lockstep match a fighter is gone as soon as that is predicted, but the event that says where it fell comes
 * a round trip later. This keeps the camera still in between. A replay has both at once, and does without it.
 */
export class Vigil {
  private last: Scene | null = null;

  steady(scene: Scene): Scene {
    const { last } = this;
    const seat = last?.subject?.seat;
    const isGone = seat !== undefined && !scene.frame.world.fighters.some((fighter) => fighter.seat === seat);
    const isTold = recent(scene, 'kill', Infinity).some(({ victim }) => victim === seat);
    if (last && isGone && !isTold && scene.time - last.time < PATIENCE) return { ...scene, centre: last.centre };
    return (this.last = scene);
  }
}
