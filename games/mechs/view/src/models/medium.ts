import type { Blueprint } from './blueprint';
import { ARMOUR, EXHAUST, FRAME, HAZARD, PAINT, SOOT, STEEL, VISOR } from './finishes';

/** A trooper: upright, with a head between broad shoulders and a weapon under each. */
export const MEDIUM: Blueprint = {
  hipHeight: 5,
  hipWidth: 1.4,
  thighLength: 2.4,
  shinLength: 2.55,
  ankleHeight: 0.8,
  legWidth: 1.2,
  knee: 1,
  cadence: 1.35,
  waist: 2,
  mounts: [[3.1, -0.15, -0.6], [-3.1, -0.15, -0.6], [1.55, 2.85, 0.6], [-1.55, 2.85, 0.6]],
  weaponScale: 0.95,

  pelvis(kit): void {
    kit.box(FRAME, [2.2, 1.2, 1.7], [0, 0, 0]);
    kit.box(PAINT, [0.9, 1.4, 2.2], [0, -0.2, 0], { top: [1.5, 1] });
    kit.tube(STEEL, 0.95, 1.1, [0, 0.9, 0], { axis: 'y' });
  },

  torso(kit): void {
    kit.box(FRAME, [2.2, 1, 1.9], [0, -0.45, 0], { top: [1.25, 1.15] });
    kit.box(ARMOUR, [3, 2.2, 2.4], [0, 0.95, 0], { top: [1.3, 1.15] });
    kit.box(PAINT, [2.7, 1.7, 1], [0, 0.85, -1.6], { front: [0.55, 0.55] });
    kit.box(VISOR, [0.5, 0.3, 0.1], [0, 0.85, -2.12]);
    kit.box(STEEL, [1.4, 0.95, 1.7], [0, 2.4, -0.55], { top: [0.75, 0.75], front: [0.8, 0.8] });
    kit.box(VISOR, [1.08, 0.2, 0.5], [0, 2.42, -1.14]);
    kit.box(STEEL, [2.5, 2.1, 1], [0, 0.9, 1.7], { top: [0.9, 0.8] });
    kit.box(PAINT, [0.8, 1.9, 0.4], [0, 1, 2.2], { top: [1.3, 1] });
    kit.box(VISOR, [0.16, 1.1, 0.1], [0, 1.05, 2.4]);
    kit.tube(STEEL, 0.045, 2, [-0.6, 2.9, 1.6], { axis: 'y', sides: 4 });
    kit.mirrored(() => {
      kit.tube(FRAME, 0.6, 1.4, [2.2, 1.1, 0], { axis: 'x' });
      kit.box(PAINT, [1.8, 1.1, 2.5], [2.8, 1.55, 0], { top: [0.7, 0.75], roll: -0.22, bevel: 0.18 });
      kit.box(ARMOUR, [0.36, 0.14, 1.9], [2.95, 2.11, 0], { roll: -0.22 });
      kit.box(FRAME, [0.8, 1.4, 1], [3, 0.6, 0.1]);
      kit.box(HAZARD, [0.5, 0.16, 0.1], [1.35, 1.78, -1.36]);
      kit.box(SOOT, [0.5, 1.1, 0.2], [0.82, 1.1, 2.12]);
      for (const height of [0.8, 1.1, 1.4]) kit.box(EXHAUST, [0.36, 0.09, 0.1], [0.82, height, 2.2]);
      kit.tube(FRAME, 0.42, 0.8, [0.75, -0.35, 1.8], { axis: 'y', tip: 0.7, tilt: -0.3 });
    });
  },
};
