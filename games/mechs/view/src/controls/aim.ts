import { clamp, wrapAngle } from '../maths/curves';
import type { Angles } from '../maths/vector';

/** The camera is above the mech, so it looks slightly down at enemies on the same level. */
export const RESTING_PITCH = -0.07;
const LOWEST = -0.75;
const HIGHEST = 0.6;

/** Where the local player looks. The camera follows it with no delay. */
export class Aim implements Angles {
  yaw = 0;
  pitch = RESTING_PITCH;

  turn(left: number, up: number): void {
    this.yaw = wrapAngle(this.yaw + left);
    this.pitch = clamp(this.pitch + up, LOWEST, HIGHEST);
  }

  face(yaw: number): void {
    this.yaw = wrapAngle(yaw);
    this.pitch = RESTING_PITCH;
  }
}
