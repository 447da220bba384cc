import type { WeaponLook } from '../battle/battle';
import { ARMOUR, FRAME, HAZARD, lamp, matt, PAINT, SOOT, STEEL } from './finishes';
import type { Kit } from './kit';

/** A weapon points along -Z from its mount at the origin. */
interface WeaponModel {
  /** From the mount to the muzzle. */
  readonly reach: number;
  /** How far a shot throws it back. */
  readonly kick: number;
  readonly build: (kit: Kit) => void;
}

const COIL = lamp(0x5ce1ff);
const WARHEAD = matt(0xd8471f);

export const WEAPON_MODELS: Readonly<Record<WeaponLook, WeaponModel>> = {
  beam: {
    reach: 4.5,
    kick: 0.15,
    build(kit): void {
      kit.box(ARMOUR, [1.15, 1.25, 2.6], [0, 0, 0], { front: [0.85, 0.8] });
      kit.box(PAINT, [1.25, 0.45, 1.5], [0, 0.1, 0.3]);
      kit.tube(FRAME, 0.42, 0.5, [0, 0, 1.45]);
      kit.tube(COIL, 0.24, 0.1, [0, 0, 1.7]);
      kit.tube(COIL, 0.14, 2.8, [0, 0, -2.6], { sides: 6 });
      for (const z of [-1.7, -2.3, -2.9]) kit.tube(FRAME, 0.42, 0.22, [0, 0, z]);
      for (const y of [-0.38, 0.38]) kit.box(STEEL, [0.5, 0.24, 3.3], [0, y, -2.85], { front: [0.5, 0.6] });
    },
  },
  cannon: {
    reach: 5.2,
    kick: 0.8,
    build(kit): void {
      kit.box(STEEL, [1.25, 1.3, 2.7], [0, 0, 0.1], { top: [0.85, 0.9] });
      kit.box(PAINT, [1.4, 0.9, 1.2], [0, 0.05, -0.9], { front: [0.75, 0.8] });
      kit.tube(FRAME, 0.6, 1.1, [0, -0.75, 0.5], { axis: 'x' });
      kit.box(HAZARD, [0.7, 0.2, 0.1], [0, 0.1, 1.42]);
      kit.tube(FRAME, 0.4, 1.4, [0, 0, -2.1]);
      kit.tube(STEEL, 0.26, 2.2, [0, 0, -3.7]);
      kit.box(FRAME, [0.85, 0.58, 0.75], [0, 0, -4.8]);
      kit.tube(SOOT, 0.2, 0.1, [0, 0, -5.15]);
    },
  },
  rockets: {
    reach: 2.2,
    kick: 0.3,
    build(kit): void {
      kit.tube(STEEL, 0.88, 2.9, [0, 0, -0.3]);
      kit.tube(PAINT, 0.97, 1.1, [0, 0, -0.7]);
      kit.tube(HAZARD, 0.92, 0.18, [0, 0, 0.5]);
      kit.tube(FRAME, 0.96, 0.3, [0, 0, -1.7]);
      for (let index = 0; index < 6; index++) {
        const x = Math.cos((index * Math.PI) / 3) * 0.52;
        const y = Math.sin((index * Math.PI) / 3) * 0.52;
        kit.tube(WARHEAD, 0.2, 0.4, [x, y, -2], { tip: 0.25, sides: 6 });
        kit.tube(SOOT, 0.19, 0.2, [x, y, 1.15], { sides: 6 });
      }
    },
  },
  missiles: {
    reach: 1.7,
    kick: 0.2,
    build(kit): void {
      kit.box(ARMOUR, [1.7, 1.35, 2.5], [0, 0.05, -0.1]);
      kit.box(PAINT, [1.82, 0.3, 2.3], [0, 0.72, -0.45], { front: [0.9, 0.6] });
      kit.box(FRAME, [1.5, 1.1, 2.64], [0, 0.02, -0.1]);
      for (const x of [-0.46, 0, 0.46]) {
        for (const y of [-0.24, 0.28]) {
          kit.tube(WARHEAD, 0.19, 0.36, [x, y, -1.55], { tip: 0.2, sides: 6 });
          kit.tube(STEEL, 0.17, 0.14, [x, y, 1.25], { sides: 6 });
        }
      }
    },
  },
};
