import type { Cue } from 'matchlock/ability';
import type { Eye, Gaze } from 'matchlock/view';
import type { Battle, Unit, Wreck } from '../battle/battle';
import { rayToTerrain } from '../battle/terrain';
import type { Terrain } from '../battle/terrain';
import { clamp, fade, mix, settle } from '../maths/curves';
import { along, directionOf, distance, raised } from '../maths/vector';
import type { Angles, Point } from '../maths/vector';

export interface Viewpoint extends Angles {
  readonly position: Point;
  /** From the camera to the mech that it follows. */
  readonly boom: number;
  readonly subject?: Unit;
  /** Of the lens, where it is not 1. */
  readonly zoom?: number;
}

const WALL_GAP = 1.5;
/** Metres. Any lower, and the ground would cut through the lens. */
const LOWEST_FLIGHT = 1.5;
const MOURNING_SECONDS = 4;

function orbit(terrain: Terrain, pivot: Point, look: Angles, range: number): Viewpoint {
  const back = directionOf({ yaw: look.yaw + Math.PI, pitch: -look.pitch });
  const boom = clamp(rayToTerrain(terrain, pivot, back) - WALL_GAP, 0, range);
  return { position: along(pivot, back, boom), yaw: look.yaw, pitch: look.pitch, boom };
}

/** Straight behind and above a mech, so that the crosshair and the mech's weapons always share one yaw. */
export function chase(terrain: Terrain, unit: Unit, look: Angles): Viewpoint {
  const { height } = unit.chassis;
  return { ...orbit(terrain, raised(unit.position, height * 1.2 + 1), look, height * 2.2 + 6), subject: unit };
}

/** Round a seat's mech, or its last wreck, or else the whole map. */
export function circle(terrain: Terrain, { units, wrecks }: Battle, seat: number, gaze: Gaze): Viewpoint {
  const subject = units.find(({ pilot }) => pilot.seat === seat);
  const body = subject ?? wrecks.findLast(({ pilot }) => pilot.seat === seat);
  if (!body) return survey(terrain, gaze.yaw);
  const { height } = body.chassis;
  return { ...orbit(terrain, raised(body.position, height * 0.8), gaze, (height * 2.2 + 10) / gaze.zoom), subject };
}

export function fly({ position, yaw, pitch, zoom }: Eye): Viewpoint {
  return { position: { ...position, y: Math.max(LOWEST_FLIGHT, position.y) }, yaw, pitch, zoom, boom: 0 };
}

function survey(terrain: Terrain, yaw: number): Viewpoint {
  const look = { yaw, pitch: -0.55 };
  const boom = terrain.half * 0.9;
  return { ...look, position: along({ x: 0, y: 0, z: 0 }, directionOf(look), -boom), boom };
}

/** Draws back from a wreck and round it, starting from about where the chase camera was. */
function mourn(terrain: Terrain, { position, chassis, turretYaw, age }: Wreck): Viewpoint {
  const away = settle(age / 2.5);
  const look = { yaw: turretYaw + age * 0.12, pitch: mix(-0.1, -0.42, away) };
  // The pivot sinks as the camera leaves, which lifts the wreck clear of the hangar's cards.
  const pivot = raised(position, mix(chassis.height * 1.2, 1, away));
  return orbit(terrain, pivot, look, mix(26, 48, away));
}

/** For a viewer without a mech: at their wreck, behind a team-mate, or circling the map. */
export function viewpointOf(battle: Battle, terrain: Terrain): Viewpoint {
  const wreck = battle.wrecks.findLast(({ pilot }) => pilot.own);
  if (wreck && (battle.hangar || wreck.age < MOURNING_SECONDS)) return mourn(terrain, wreck);
  const ally = battle.units.find((unit) => unit.pilot.side === 'friend');
  if (battle.pilot && ally && !battle.hangar) return chase(terrain, ally, { yaw: ally.aim.yaw, pitch: -0.2 });
  return survey(terrain, battle.homeYaw + battle.seconds * 0.04);
}

/** How hard the camera shakes, in metres. It moves and never turns, so the aim stays true. */
export function shake(battle: Battle, position: Point): number {
  const near = (at: Point, reach: number): number => clamp(1.3 - distance(at, position) / reach);
  const force = ({ kind, strength }: Cue): number => (kind === 'shake' ? clamp(strength, 0, 3) : 0);
  const jolts = [
    ...battle.flourishes.map(({ cue, age, at }) => force(cue) * fade(age, 0.6) ** 2 * near(at, 70) * 0.7),
    ...battle.units.flatMap(({ auras, position: at }) => auras.map(({ cue }) => force(cue) * near(at, 70) * 0.15)),
    ...battle.wrecks.map((wreck) => fade(wreck.age, 0.8) ** 2 * near(wreck.position, 110) * 0.7),
    ...battle.impacts.map((hit) => (hit.radius > 0 ? fade(hit.age, 0.35) * near(hit.at, 50) * 0.25 : 0)),
    ...battle.hits.map((hit) => (hit.victim.own ? fade(hit.age, 0.2) * 0.12 : 0)),
    ...battle.shots.map((shot) => (shot.pilot.own && shot.look !== 'beam' ? fade(shot.age, 0.16) * 0.08 : 0)),
  ];
  return Math.max(0, ...jolts);
}
