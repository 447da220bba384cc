import { Matrix4 } from 'three';
import type { Chassis, WeaponLook, Weight } from '../battle/battle';
import type { Blueprint } from './blueprint';
import { HEAVY } from './heavy';
import type { Kit } from './kit';
import { buildFoot, buildShin, buildThigh } from './legs';
import { LIGHT } from './light';
import { MEDIUM } from './medium';
import type { Pose } from './rig';
import { WEAPON_MODELS } from './weapons';

export const BLUEPRINTS: Readonly<Record<Weight, Blueprint>> = { light: LIGHT, medium: MEDIUM, heavy: HEAVY };

/** One rigid part at its place in the world. Parts of one `name` share a geometry. */
export interface Part {
  readonly name: string;
  readonly placement: Matrix4;
  readonly build: (kit: Kit) => void;
}

function weaponPart(look: WeaponLook, mount: Matrix4, recoil: number): Part {
  const { kick, build } = WEAPON_MODELS[look];
  return { name: look, placement: new Matrix4().makeTranslation(0, 0, kick * recoil).premultiply(mount), build };
}

/** The parts of a posed mech. `recoil` says, from 0 to 1, how far each weapon is thrown back. */
export function partsOf({ weight, weapons }: Chassis, pose: Pose, recoil: readonly number[] = []): Part[] {
  const blueprint = BLUEPRINTS[weight];
  const legPart = (name: string, placement: Matrix4, build: typeof buildFoot): Part => ({
    name: `${weight} ${name}`,
    placement,
    build: (kit): void => {
      build(kit, blueprint);
    },
  });
  return [
    { name: `${weight} pelvis`, placement: pose.pelvis, build: blueprint.pelvis },
    { name: `${weight} torso`, placement: pose.torso, build: blueprint.torso },
    ...pose.legs.flatMap((leg) => [
      legPart('thigh', leg.thigh, buildThigh),
      legPart('shin', leg.shin, buildShin),
      legPart('foot', leg.foot, buildFoot),
    ]),
    ...pose.mounts.flatMap((mount, slot) => {
      const weapon = weapons[slot];
      return weapon ? weaponPart(weapon.look, mount, recoil[slot] ?? 0) : [];
    }),
  ];
}
