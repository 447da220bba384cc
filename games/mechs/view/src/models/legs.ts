import type { Blueprint } from './blueprint';
import { ARMOUR, FRAME, HAZARD, PAINT, STEEL, VISOR } from './finishes';
import type { Kit } from './kit';

/** A thigh hangs down from the hip joint at its origin. */
export function buildThigh(kit: Kit, { thighLength: length, knee, legWidth: bulk }: Blueprint): void {
  kit.tube(FRAME, bulk * 0.62, bulk * 1.15, [0, 0, 0], { axis: 'x' });
  kit.tube(STEEL, bulk * 0.34, bulk * 1.42, [0, 0, 0], { axis: 'x' });
  kit.box(FRAME, [bulk * 0.6, length, bulk * 0.7], [0, -length / 2, 0]);
  kit.box(ARMOUR, [bulk * 0.92, length * 0.68, bulk * 1.0], [0, -length * 0.42, 0], { top: [1.12, 1.4] });
  kit.mirrored(() => {
    kit.box(PAINT, [0.2, length * 0.5, bulk * 0.72], [bulk * 0.54, -length * 0.42, 0], { top: [1, 1.4], roll: -0.04 });
  });
  kit.tube(STEEL, bulk * 0.12, length * 0.7, [0, -length * 0.6, knee * bulk * 0.66], { axis: 'y', sides: 6 });
}

/** A shin hangs down from the knee at its origin. */
export function buildShin(kit: Kit, { shinLength: length, knee, legWidth: bulk }: Blueprint): void {
  kit.tube(FRAME, bulk * 0.5, bulk * 1.02, [0, 0, 0], { axis: 'x' });
  kit.tube(HAZARD, bulk * 0.2, bulk * 1.12, [0, 0, 0], { axis: 'x' });
  kit.box(FRAME, [bulk * 0.5, length, bulk * 0.55], [0, -length / 2, 0]);
  kit.box(PAINT, [bulk * 0.72, bulk * 1.0, bulk * 0.36], [0, -0.1, -knee * bulk * 0.55], { top: [0.7, 0.6] });
  const flare = knee > 0 ? 0.78 : 1.35;
  const girth = bulk * (knee > 0 ? 1.15 : 0.68);
  kit.box(ARMOUR, [girth, length * 0.62, girth * 1.1], [0, -length * 0.54, 0], { top: [flare, flare] });
  kit.box(VISOR, [bulk * 0.12, length * 0.2, girth * 1.2], [0, -length * 0.55, 0]);
  kit.mirrored(() => {
    kit.tube(STEEL, bulk * 0.09, length * 0.6, [bulk * 0.26, -length * 0.68, girth * 0.62], { axis: 'y', sides: 6 });
  });
}

/** A foot's origin is the ankle. */
export function buildFoot(kit: Kit, { ankleHeight: height, legWidth: bulk }: Blueprint): void {
  const sole = -height * 0.68;
  kit.tube(FRAME, bulk * 0.38, bulk * 0.95, [0, 0, 0], { axis: 'x' });
  kit.box(STEEL, [bulk * 1.1, height * 0.9, bulk * 1.3], [0, -height * 0.5, 0], { top: [0.75, 0.7] });
  kit.box(FRAME, [bulk * 0.6, height * 0.6, bulk * 0.9], [0, sole, bulk * 0.85], { top: [0.8, 0.6] });
  kit.mirrored(() => {
    const at = [bulk * 0.42, sole, -bulk * 0.95] as const;
    kit.box(ARMOUR, [bulk * 0.56, height * 0.64, bulk * 1.2], at, { front: [0.7, 0.45], turn: -0.2 });
  });
}
