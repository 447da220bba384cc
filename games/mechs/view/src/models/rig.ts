import { Euler, Matrix4, Vector3 } from 'three';
import { clamp, mix, TURN } from '../maths/curves';
import { signedHash } from '../maths/hash';
import type { Angles, Point } from '../maths/vector';
import { MODEL_HEIGHT } from './blueprint';
import type { Blueprint } from './blueprint';
import { footfall } from './gait';
import { bendLeg } from './knee';

/** All that decides how a mech stands at one moment. */
export interface Stance {
  readonly position: Point;
  readonly velocity: Point;
  readonly height: number;
  readonly legYaw: number;
  readonly aim: Angles;
  /** The walk's phase, in cycles. */
  readonly phase: number;
  readonly airborne: boolean;
  /** From 0, standing, to 1, a wreck on the ground. */
  readonly collapse: number;
  readonly seed: number;
}

export interface LegPose {
  readonly thigh: Matrix4;
  readonly shin: Matrix4;
  readonly foot: Matrix4;
}

/** Each part's place in the world. */
export interface Pose {
  readonly pelvis: Matrix4;
  readonly torso: Matrix4;
  /** The left leg, then the right. */
  readonly legs: readonly LegPose[];
  readonly mounts: readonly Matrix4[];
}

/** The height of the ground under a point. */
export type Ground = (point: Point) => number;

const UP = new Vector3(0, 1, 0);
/** The longest half-stride, as a share of the hips' height. Beyond it, feet slip rather than legs split. */
const LONGEST_LEAD = 0.56;
/** The share of the aim's pitch that the torso takes. The weapons take the rest. */
const TORSO_PITCH = 0.35;

function placed(at: Vector3, pitch: number, yaw: number, roll: number): Matrix4 {
  return new Matrix4().makeRotationFromEuler(new Euler(pitch, yaw, roll, 'YXZ')).setPosition(at);
}

/** Places a bone that is modelled hanging down from its origin, with its hinge along x. */
function bone(from: Vector3, to: Vector3, hinge: Vector3): Matrix4 {
  const y = from.clone().sub(to).normalize();
  const x = hinge.clone().projectOnPlane(y).normalize();
  return new Matrix4().makeBasis(x, y, x.clone().cross(y)).setPosition(from);
}

/** Poses a mech. It works in the model's units, about the point between its feet. */
export function poseMech(blueprint: Blueprint, stance: Stance, ground: Ground): Pose {
  const { position, legYaw, aim, phase, collapse, seed } = stance;
  const scale = stance.height / MODEL_HEIGHT;
  const toWorld = new Matrix4().makeScale(scale, scale, scale).setPosition(position.x, position.y, position.z);
  const travel = new Vector3().copy(stance.velocity).setY(0).divideScalar(stance.airborne ? 4 * scale : scale);
  const effort = clamp(travel.length() / 6);
  const sway = Math.sin(phase * TURN) * effort;
  const slump = (index: number): number => signedHash(seed, index) * collapse;

  const bob = (0.42 + Math.cos(phase * 2 * TURN) * 0.18) * effort;
  const hips = new Vector3(0, mix(blueprint.hipHeight - bob, 1.3, collapse), 0);
  const pelvis = placed(hips, slump(0) * 0.2, legYaw + sway * 0.06, sway * 0.04 + slump(1) * 0.25);
  const pitch = aim.pitch * (1 - collapse);
  const torso = placed(
    hips.clone().setY(hips.y + blueprint.waist * (1 - collapse * 0.25)),
    pitch * TORSO_PITCH - collapse * 0.42,
    aim.yaw + slump(2) * 0.6,
    sway * 0.022 + slump(3) * 0.45,
  );

  const legs = [-1, 1].map((side): LegPose => {
    const { lead, lift } = footfall(phase + (side + 1) / 4, blueprint.cadence);
    const toeYaw = legYaw - side * (0.08 + collapse * 0.5);
    const target = new Vector3(side * blueprint.hipWidth * (1.12 + collapse), 0, -collapse * (2.2 + slump(5 + side)))
      .applyAxisAngle(UP, legYaw)
      .add(travel.clone().multiplyScalar(lead).clampLength(0, blueprint.hipHeight * LONGEST_LEAD));
    const rise = (ground(target.clone().applyMatrix4(toWorld)) - position.y) / scale;
    const footing = stance.airborne ? 0.9 + side * 0.4 : clamp(rise, -1.2, 1.5) + lift * effort * 1.2;
    target.y = blueprint.ankleHeight + footing;

    const hip = new Vector3(side * blueprint.hipWidth, 0, 0).applyMatrix4(pelvis);
    const pole = new Vector3(0, collapse * 2, -blueprint.knee).applyAxisAngle(UP, toeYaw);
    const hinge = new Vector3(1, 0, 0).applyAxisAngle(UP, toeYaw);
    const { knee, ankle } = bendLeg(hip, target, blueprint.thighLength, blueprint.shinLength, pole);
    return {
      thigh: bone(hip, knee, hinge).premultiply(toWorld),
      shin: bone(knee, ankle, hinge).premultiply(toWorld),
      foot: placed(ankle, stance.airborne ? -0.5 : -lift * effort * 0.4, toeYaw, 0).premultiply(toWorld),
    };
  });

  pelvis.premultiply(toWorld);
  torso.premultiply(toWorld);
  const mounts = blueprint.mounts.map((at, index) => {
    const elevation = pitch * (1 - TORSO_PITCH) + slump(8 + index) * 0.6;
    return placed(new Vector3(...at), elevation, slump(14 + index) * 0.4, 0)
      .scale(new Vector3().setScalar(blueprint.weaponScale))
      .premultiply(torso);
  });
  return { pelvis, torso, legs, mounts };
}
