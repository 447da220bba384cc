import type { Kit, Triple } from './kit';

/** Every mech is modelled this tall, and scaled to the height that the content gives it. */
export const MODEL_HEIGHT = 10;

/** The proportions and the rigid parts of one class of mech. Models face -Z. */
export interface Blueprint {
  readonly hipHeight: number;
  /** From the middle to one hip joint. */
  readonly hipWidth: number;
  readonly thighLength: number;
  readonly shinLength: number;
  readonly ankleHeight: number;
  readonly legWidth: number;
  /** 1 where the knee points forward, -1 where it points back like a bird's. */
  readonly knee: 1 | -1;
  /** Full walk cycles a second. */
  readonly cadence: number;
  /** From the hips up to the torso's pivot. */
  readonly waist: number;
  /** Where each weapon sits on the torso, in the order of the mech's weapons. */
  readonly mounts: readonly Triple[];
  readonly weaponScale: number;
  /** The origin is between the hip joints. */
  readonly pelvis: (kit: Kit) => void;
  /** The origin is the pivot. */
  readonly torso: (kit: Kit) => void;
}
