import type { Blueprint } from './blueprint';
import { ARMOUR, EXHAUST, FRAME, HAZARD, PAINT, SOOT, STEEL, VISOR } from './finishes';

/** A walking bunker: a wide hull with a slit for a cockpit, crouched on thick legs. */
export const HEAVY: Blueprint = {
  hipHeight: 4.6,
  hipWidth: 1.95,
  thighLength: 2.3,
  shinLength: 2.6,
  ankleHeight: 0.85,
  legWidth: 1.5,
  knee: -1,
  cadence: 1.05,
  waist: 2.1,
  mounts: [[3.75, 0.2, -0.6], [-3.75, 0.2, -0.6], [1.9, 2.9, 0.3], [-1.9, 2.9, 0.3]],
  weaponScale: 1.05,

  pelvis(kit): void {
    kit.box(FRAME, [3, 1.4, 2.1], [0, 0, 0]);
    kit.box(ARMOUR, [1.5, 1.5, 2.9], [0, -0.15, 0], { top: [1.3, 1], front: [0.7, 0.7] });
    kit.tube(STEEL, 1.4, 0.9, [0, 1, 0], { axis: 'y' });
  },

  torso(kit): void {
    kit.box(FRAME, [3.9, 0.9, 3.2], [0, -0.55, 0], { top: [1.2, 1.15] });
    kit.box(ARMOUR, [5.1, 2.3, 3.9], [0, 0.95, 0], { top: [0.88, 0.85], bevel: 0.2 });
    kit.box(PAINT, [3.3, 2.2, 1.6], [0, 0.6, -2.4], { front: [0.7, 0.5], bevel: 0.18 });
    kit.box(SOOT, [2, 0.55, 0.3], [0, 0.68, -3.12]);
    kit.box(VISOR, [1.7, 0.2, 0.1], [0, 0.7, -3.26]);
    kit.box(PAINT, [1.9, 0.7, 3.3], [0, 2.3, -0.1], { top: [0.7, 0.8] });
    kit.box(STEEL, [3.5, 1.9, 1.1], [0, 0.7, 2.3], { top: [0.9, 0.7] });
    kit.box(SOOT, [1.7, 1.1, 0.2], [0, 0.6, 2.8]);
    for (const height of [0.3, 0.6, 0.9]) kit.box(EXHAUST, [1.4, 0.1, 0.1], [0, height, 2.88]);
    kit.box(VISOR, [2.2, 0.13, 0.1], [0, 1.88, 1.72]);
    kit.mirrored(() => {
      kit.tube(FRAME, 0.75, 1.4, [2.9, 0.4, 0], { axis: 'x' });
      kit.box(PAINT, [2.1, 0.75, 3.3], [3.35, 1.55, -0.1], { top: [0.75, 0.8], roll: -0.28, bevel: 0.18 });
      kit.box(HAZARD, [0.3, 0.12, 2.4], [3.7, 1.86, -0.1], { roll: -0.28 });
      kit.box(FRAME, [0.9, 0.6, 1.4], [1.9, 2.2, 0.4]);
      kit.box(VISOR, [0.36, 0.2, 0.2], [2, 0.5, -1.88]);
      kit.tube(FRAME, 0.36, 2.4, [1.3, 1.3, 2.8], { axis: 'y', tilt: 0.12 });
      kit.tube(EXHAUST, 0.24, 0.1, [1.3, 2.48, 2.94], { axis: 'y', tilt: 0.12 });
    });
  },
};
