import type { Blueprint } from './blueprint';
import { ARMOUR, EXHAUST, FRAME, HAZARD, PAINT, SOOT, STEEL, VISOR } from './finishes';

/** A scout: a beaked cockpit with swept fins, high on a bird's legs. */
export const LIGHT: Blueprint = {
  hipHeight: 5.7,
  hipWidth: 1.45,
  thighLength: 2.9,
  shinLength: 3.5,
  ankleHeight: 0.75,
  legWidth: 1,
  knee: -1,
  cadence: 1.75,
  waist: 1.7,
  mounts: [[2.55, 0.2, -0.3], [-2.55, 0.2, -0.3], [0, 2.2, 0.7]],
  weaponScale: 0.9,

  pelvis(kit): void {
    kit.box(FRAME, [2.2, 1.1, 1.6], [0, 0, 0]);
    kit.box(ARMOUR, [1.2, 1.1, 2.3], [0, -0.15, -0.1], { front: [0.6, 0.6] });
    kit.tube(STEEL, 0.85, 0.9, [0, 0.75, 0], { axis: 'y' });
  },

  torso(kit): void {
    kit.box(ARMOUR, [3, 1.9, 2.7], [0, 0.45, 0.3], { top: [0.78, 0.9] });
    kit.box(PAINT, [2.5, 1.7, 2.5], [0, 0.3, -2.1], { front: [0.42, 0.35], tilt: -0.14 });
    kit.box(SOOT, [1.6, 0.7, 1.6], [0, 0.85, -1.7], { front: [0.6, 0.4], tilt: -0.3 });
    kit.box(VISOR, [1.68, 0.2, 1.5], [0, 0.88, -1.8], { front: [0.62, 0.9], tilt: -0.3 });
    kit.box(PAINT, [1.2, 0.36, 2.6], [0, 1.48, 0.3], { top: [0.7, 0.9] });
    kit.box(FRAME, [2.1, 1.3, 1], [0, 0.35, 1.9], { top: [0.85, 0.7] });
    kit.box(VISOR, [1.2, 0.13, 0.1], [0, 1.2, 1.58]);
    kit.tube(FRAME, 0.42, 4.4, [0, 0.2, 0.1], { axis: 'x' });
    kit.tube(STEEL, 0.045, 2.2, [-0.75, 2.3, 1.3], { axis: 'y', sides: 4, tilt: 0.2 });
    kit.mirrored(() => {
      kit.box(PAINT, [0.22, 1.7, 1.7], [1.55, 1.6, 1.2], { top: [0.7, 0.35], tilt: 0.55, roll: -0.4 });
      kit.box(HAZARD, [0.12, 0.3, 1.1], [1.44, 0.75, -0.3]);
      kit.tube(STEEL, 0.5, 0.9, [0.58, 0.25, 2.45], { tip: 0.75 });
      kit.tube(EXHAUST, 0.33, 0.1, [0.58, 0.25, 2.88]);
    });
  },
};
