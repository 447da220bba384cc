/** Content, looked up. */
import { abilityNamed } from 'matchlock/ability';
import type { Box, Content, Place } from '../content';
import type { Point } from '../maths/vector';
import type { Bonus } from '../schema';
import type { Chassis, Weapon, WeaponLook, Weight } from './battle';
import type { Block, Bounds, Terrain } from './terrain';

export function pointOf([x, y, z]: Place): Point {
  return { x, y, z };
}

function cornersOf({ min, max }: Box): Bounds {
  return { min: pointOf(min), max: pointOf(max) };
}

export function terrainOf({ map, rules }: Content): Terrain {
  const blocks = map.blocks.map((block): Block => ({ ...cornersOf(block), style: block.style, ramp: null }));
  const ramps = map.ramps.map((ramp): Block => ({
    ...cornersOf(ramp),
    style: 'platform',
    ramp: { axis: ramp.rises.endsWith('x') ? 'x' : 'z', sign: ramp.rises.startsWith('+') ? 1 : -1 },
  }));
  return {
    half: map.size / 2,
    blocks: [...blocks, ...ramps],
    beacons: map.beacons.map(({ position }) => ({ at: pointOf(position), radius: rules.beacon_radius })),
    spawns: map.bases.flatMap(({ spawns }) => spawns.map(pointOf)),
  };
}

function weaponOf(content: Content, look: WeaponLook): Weapon {
  const { name, magazine, range, reload_time: reloadSeconds, homing } = content.weapons[look];
  return { name, look, magazine, range, reloadSeconds, needsLock: Boolean(homing) };
}

const NO_BONUS: Bonus = { health: 0, speed: 0, damage: 0 };

export function chassisOf(content: Content, weight: Weight, bonus = NO_BONUS): Chassis {
  const { name, height, radius, eye_height: eyeHeight, weapons, ...stock } = content.mechs[weight];
  const health = Math.floor((stock.health * (100 + bonus.health)) / 100);
  const speed = (stock.speed * (100 + bonus.speed)) / 100;
  const armament = weapons.map((look) => weaponOf(content, look));
  const abilities = content.mechs[weight].abilities.map((id) => abilityNamed(content.abilities, id)?.name ?? id);
  return { name, weight, height, radius, eyeHeight, health, speed, weapons: armament, abilities };
}
