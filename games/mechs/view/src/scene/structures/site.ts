import { Group, Mesh } from 'three';
import type { Material } from 'three';
import type { Block, Terrain } from '../../battle/terrain';
import type { Point } from '../../maths/vector';
import { HAZARD, STEEL } from '../../models/finishes';
import { Kit } from '../../models/kit';
import { addBuilding, addContainers, addPlatform, addRamp, addWall } from './blocks';
import { GIRDER } from './materials';
import { addFence, addPlants } from './outskirts';

/** The metres that one repeat of the wall's texture covers. */
const TILE = 20;
const BUILDERS: Readonly<Record<Block['style'], (kit: Kit, block: Block, seed: number) => void>> = {
  building: addBuilding,
  wall: addWall,
  container: addContainers,
  platform: addPlatform,
};

/** Mechs walk over a beacon, so it is flat. */
function addEmitter(kit: Kit, { x, y, z }: Point): void {
  kit.tube(HAZARD, 4.4, 0.2, [x, y + 0.1, z], { axis: 'y', sides: 8 });
  kit.tube(GIRDER, 4, 0.5, [x, y + 0.25, z], { axis: 'y', sides: 8, tip: 0.8 });
  kit.tube(STEEL, 1.8, 0.9, [x, y + 0.45, z], { axis: 'y', sides: 8, tip: 0.7 });
}

/** Everything built, in two draw calls. Only what stands within the shadow map casts a shadow. */
export function buildSite(terrain: Terrain, material: Material, detailed: boolean): Group {
  const field = new Kit(TILE, detailed);
  terrain.blocks.forEach((block, index) => {
    if (block.ramp) addRamp(field, block, block.ramp.axis);
    else BUILDERS[block.style](field, block, index);
  });
  for (const { at } of terrain.beacons) addEmitter(field, at);
  addFence(field, terrain.half);
  const near = new Mesh(field.build(), material);
  near.castShadow = near.receiveShadow = true;

  const outskirts = new Kit(TILE * 2, false);
  addPlants(outskirts, terrain.half);
  return new Group().add(near, new Mesh(outskirts.build(), material));
}
