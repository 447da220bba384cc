import { Vector3 } from 'three';
import { clamp } from '../maths/curves';

export interface Limb {
  readonly knee: Vector3;
  /** The target, or the nearest point to it that the leg can reach. */
  readonly ankle: Vector3;
}

/** Bends a leg of two bones from `hip` to `target`, with the knee towards `pole`. */
export function bendLeg(hip: Vector3, target: Vector3, thigh: number, shin: number, pole: Vector3): Limb {
  const line = target.clone().sub(hip);
  const span = clamp(line.length(), Math.abs(thigh - shin) + 0.01, thigh + shin - 0.01);
  line.normalize();
  const down = (thigh * thigh - shin * shin + span * span) / (2 * span);
  const out = pole.clone().projectOnPlane(line).setLength(Math.sqrt(thigh * thigh - down * down));
  return {
    knee: hip.clone().addScaledVector(line, down).add(out),
    ankle: hip.clone().addScaledVector(line, span),
  };
}
