/** The map's blocks. Details stand out by half a metre at most, so what looks like cover is cover. */
import { Vector3 } from 'three';
import { topOf } from '../../battle/terrain';
import type { Block } from '../../battle/terrain';
import { mix } from '../../maths/curves';
import { hash, pick } from '../../maths/hash';
import { HAZARD, lamp, SOOT, STEEL } from '../../models/finishes';
import type { Finish } from '../../models/finishes';
import type { Kit } from '../../models/kit';
import { addCourse, baysOf, facadesOf } from './facade';
import type { Facade } from './facade';
import {
  CLADDINGS,
  CONCRETE,
  CONTAINER_PAINTS,
  DARK_CONCRETE,
  DECK,
  GIRDER,
  GLASS,
  LIT_GLASS,
  ROOFING,
  RUST,
} from './materials';

type Span = readonly [from: number, to: number];

const WORK_LIGHT = lamp(0xffd9a0);
const CONTAINER_HEIGHT = 6;

function addGate(facade: Facade, across: number, width: number): void {
  facade.relief(HAZARD, across, 0, [width + 0.8, 7.4], 0.34);
  facade.relief(GIRDER, across, 0, [width, 7], 0.4);
  facade.relief(WORK_LIGHT, across, 7.8, [1.6, 0.3], 0.4);
}

function addRoofPlant(kit: Kit, { min, max }: Block, seed: number): void {
  const spot = (index: number, height: number): [number, number, number] => [
    mix(min.x + 4, max.x - 4, hash(seed, index)),
    max.y + height / 2,
    mix(min.z + 4, max.z - 4, hash(seed, index + 1)),
  ];
  kit.box(STEEL, [6, 2.4, 4], spot(10, 2.4), { top: [0.85, 0.8] });
  kit.tube(RUST, 2.4, 4, spot(12, 4), { axis: 'y' });
  kit.tube(GIRDER, 0.8, 9, spot(14, 9), { axis: 'y', tip: 0.8 });
  kit.tube(GIRDER, 0.15, 12, spot(16, 12), { axis: 'y', sides: 4 });
}

export function addBuilding(kit: Kit, block: Block, seed: number): void {
  const height = block.max.y - block.min.y;
  addCourse(kit, pick(CLADDINGS, seed), block, [0, height - 0.2]);
  addCourse(kit, DARK_CONCRETE, block, [0, 2.6], 0.28);
  addCourse(kit, GIRDER, block, [height - 1.3, height], 0.5);
  addCourse(kit, ROOFING, block, [height - 0.1, height + 0.15], -1);
  if (height > 12) addCourse(kit, RUST, block, [9, 9.9], 0.2);
  facadesOf(kit, block).forEach((facade, side) => {
    const { middles, span } = baysOf(facade.width, 8);
    middles.forEach((middle, bay) => {
      if (bay > 0) facade.relief(CONCRETE, middle - span / 2, 0, [1, height - 1.3], 0.45);
      if (height > 12 && bay === (seed + side) % (middles.length + 1)) addGate(facade, middle, span * 0.66);
      for (let sill = 12; sill + 4 < height; sill += 5) {
        const lit = hash(seed + side, bay * 40 + sill) < 0.22;
        facade.relief(lit ? LIT_GLASS : GLASS, middle, sill, [span * 0.68, 2], 0.1);
        if (!kit.detailed) continue;
        facade.relief(GIRDER, middle, sill + 2, [span * 0.74, 0.3], 0.4);
        for (const share of [-0.115, 0.115]) facade.relief(GIRDER, middle + span * share, sill, [0.2, 2], 0.18);
      }
    });
  });
  addRoofPlant(kit, block, seed);
}

export function addWall(kit: Kit, block: Block): void {
  const height = block.max.y - block.min.y;
  addCourse(kit, CONCRETE, block, [0, height - 0.2]);
  addCourse(kit, DARK_CONCRETE, block, [0, 2], 0.35);
  addCourse(kit, HAZARD, block, [height - 2.3, height - 1.6], 0.08);
  addCourse(kit, GIRDER, block, [height - 0.7, height], 0.3);
  for (const facade of facadesOf(kit, block)) {
    for (const middle of baysOf(facade.width, 7).middles) {
      facade.relief(DARK_CONCRETE, middle, 0, [1.3, height - 0.7], 0.5);
    }
  }
}

export function addContainers(kit: Kit, block: Block, seed: number): void {
  const { middles, span } = baysOf(block.max.y - block.min.y, CONTAINER_HEIGHT);
  middles.forEach((_, level) => {
    const bottom = block.min.y + level * span;
    const container = { min: { ...block.min, y: bottom }, max: { ...block.max, y: bottom + span } };
    const paint = pick(CONTAINER_PAINTS, seed + level);
    addCourse(kit, paint, container, [0, span]);
    addCourse(kit, GIRDER, container, [0, 0.45], 0.2);
    addCourse(kit, paint, container, [span - 0.5, span - 0.08], 0.2);
    for (const facade of facadesOf(kit, container)) {
      for (const middle of baysOf(facade.width, kit.detailed ? 1.2 : 4).middles) {
        facade.relief(paint, middle, 0.45, [0.5, span - 0.95], 0.16);
      }
      facade.relief(GIRDER, facade.width / 2, 0, [0.6, span + 0.05], 0.3);
      facade.relief(GIRDER, -facade.width / 2, 0, [0.6, span + 0.05], 0.3);
    }
  });
}

export function addPlatform(kit: Kit, block: Block): void {
  const height = block.max.y - block.min.y;
  addCourse(kit, DARK_CONCRETE, block, [0, height - 0.6]);
  addCourse(kit, HAZARD, block, [height - 0.7, height - 0.12], 0.45);
  addCourse(kit, DECK, block, [height - 0.5, height], -0.6);
  for (const facade of facadesOf(kit, block)) {
    const { middles, span } = baysOf(facade.width, 8);
    for (const middle of middles) {
      facade.relief(CONCRETE, middle - span * 0.4, 0, [span * 0.2, height - 0.7], 0.4);
      facade.relief(SOOT, middle + span * 0.1, height * 0.3, [span * 0.45, height * 0.3], 0.08);
      facade.relief(WORK_LIGHT, middle + span * 0.1, height * 0.72, [1.2, 0.2], 0.2);
    }
  }
}

export function addRamp(kit: Kit, block: Block, axis: 'x' | 'z'): void {
  const { min, max } = block;
  const other = axis === 'x' ? 'z' : 'x';
  const onTop = (along: number, across: number, lift = 0): Vector3 => {
    const point = new Vector3();
    point[axis] = mix(min[axis], max[axis], along);
    point[other] = mix(min[other], max[other], across);
    return point.setY(topOf(block, point) + lift);
  };
  const inside = onTop(0.5, 0.5).setY(min.y);
  const patch = (finish: Finish, [near, far]: Span, [left, right]: Span, lift = 0.08): void => {
    const corners = [[near, left], [far, left], [far, right], [near, right]] as const;
    kit.face(finish, corners.map(([along, across]) => onTop(along, across, lift)), inside);
  };
  patch(DECK, [0, 1], [0, 1], 0);
  patch(HAZARD, [0, 1], [0, 0.05]);
  patch(HAZARD, [0, 1], [0.95, 1]);
  for (let tread = 0.04; tread < 0.97; tread += 0.1) patch(GIRDER, [tread, tread + 0.025], [0.14, 0.86]);

  const outline = [onTop(0, 0), onTop(1, 0), onTop(1, 1), onTop(0, 1)];
  outline.forEach((corner, index) => {
    const next = outline[(index + 1) % outline.length] ?? corner;
    const foot = (point: Vector3): Vector3 => point.clone().setY(min.y - 0.5);
    kit.face(DARK_CONCRETE, [corner, next, foot(next), foot(corner)], inside);
  });
}
