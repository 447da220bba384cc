import type { Battle, Unit } from '../battle/battle';
import { rayToBlock, rayToTerrain } from '../battle/terrain';
import type { Terrain } from '../battle/terrain';
import { clamp, fade } from '../maths/curves';
import { along, anglesOf, directionOf, distance, offset, raised } from '../maths/vector';
import type { Angles, Point } from '../maths/vector';

export interface Viewpoint extends Angles {
  readonly position: Point;
  /** From the camera to the mech that it follows. */
  readonly boom: number;
}

/** What the crosshair rests on. */
export interface Sighting {
  readonly point: Point;
  readonly unit: Unit | null;
}

const FARTHEST = 600;
/** Nothing nearer than this counts as aimed at, or the weapons would point at the mech's own feet. */
const NEAREST = 10;
const WALL_GAP = 1.5;

function orbit(terrain: Terrain, pivot: Point, look: Angles, range: number): Viewpoint {
  const back = directionOf({ yaw: look.yaw + Math.PI, pitch: -look.pitch });
  const boom = clamp(rayToTerrain(terrain, pivot, back) - WALL_GAP, 0, range);
  return { position: along(pivot, back, boom), yaw: look.yaw, pitch: look.pitch, boom };
}

/** Straight behind and above a mech, so that the crosshair and the mech's weapons always share one yaw. */
export function chase(terrain: Terrain, unit: Unit, look: Angles): Viewpoint {
  const { height } = unit.chassis;
  return orbit(terrain, raised(unit.position, height * 1.2 + 1), look, height * 1.75 + 6);
}

/** Behind the viewer's mech. Without one: high behind a team-mate, or circling the map. */
export function viewpointOf(battle: Battle, terrain: Terrain, look: Angles): Viewpoint {
  if (battle.own) return chase(terrain, battle.own, look);
  const ally = battle.units.find((unit) => unit.pilot.side === 'friend');
  if (battle.pilot && ally && !battle.hangar) return chase(terrain, ally, { yaw: ally.aim.yaw, pitch: -0.2 });
  return orbit(terrain, { x: 0, y: 30, z: 0 }, { yaw: battle.homeYaw + battle.seconds * 0.04, pitch: -0.42 }, 150);
}

/** The first enemy or piece of terrain under the crosshair, beyond the viewer's own mech. */
export function sight(viewpoint: Viewpoint, terrain: Terrain, units: readonly Unit[]): Sighting {
  const direction = directionOf(viewpoint);
  const from = along(viewpoint.position, direction, viewpoint.boom);
  let range = Math.min(FARTHEST, rayToTerrain(terrain, from, direction));
  let target: Unit | null = null;
  for (const unit of units.filter(({ pilot }) => pilot.side === 'foe')) {
    const { position, chassis } = unit;
    const min = along(position, { x: -1, y: 0, z: -1 }, chassis.radius);
    const max = raised(along(position, { x: 1, y: 0, z: 1 }, chassis.radius), chassis.height);
    const reach = rayToBlock({ min, max, ramp: null }, from, direction) + chassis.radius;
    if (reach < range) [range, target] = [reach, unit];
  }
  return { point: along(from, direction, Math.max(NEAREST, range)), unit: target };
}

/** The aim from a mech's eye that meets the crosshair at what it rests on. */
export function converge(unit: Unit, look: Angles, point: Point): Angles {
  return { yaw: look.yaw, pitch: anglesOf(offset(raised(unit.position, unit.chassis.eyeHeight), point)).pitch };
}

/** How hard the camera shakes, in metres. It moves and never turns, so the aim stays true. */
export function shake(battle: Battle, position: Point): number {
  const near = (at: Point, reach: number): number => clamp(1.3 - distance(at, position) / reach);
  const jolts = [
    ...battle.wrecks.map((wreck) => fade(wreck.age, 0.8) ** 2 * near(wreck.position, 110) * 0.7),
    ...battle.impacts.map((hit) => (hit.radius > 0 ? fade(hit.age, 0.35) * near(hit.at, 50) * 0.25 : 0)),
    ...battle.hits.map((hit) => (hit.victim.own ? fade(hit.age, 0.2) * 0.12 : 0)),
    ...battle.shots.map((shot) => (shot.pilot.own && shot.look !== 'beam' ? fade(shot.age, 0.16) * 0.08 : 0)),
  ];
  return Math.max(0, ...jolts);
}
