/** Under quorum the server has no map, so its beams and shells go on through walls. This stops them there. */
import { along, distance, length, offset } from '../maths/vector';
import type { Point } from '../maths/vector';
import type { Battle, Shell, Shot } from './battle';
import { rayToTerrain } from './terrain';
import type { Terrain } from './terrain';

/** A shell flies on for about a round trip before the votes land it. */
const LONGEST_OVERSHOOT_SECONDS = 0.6;

/** A missile may have come round what lies straight behind it. */
const STRAIGHT_MISSILE_SECONDS = 0.25;

const ORIGIN: Point = { x: 0, y: 0, z: 0 };

export function stopAtWalls(battle: Battle, terrain: Terrain): Battle {
  const reach = (from: Point, to: Point): number =>
    rayToTerrain(terrain, from, along(ORIGIN, offset(from, to), 1 / distance(from, to)));
  const isFlying = ({ position, velocity, age, target }: Shell): boolean => {
    const seconds = Math.min(age, target === null ? LONGEST_OVERSHOOT_SECONDS : STRAIGHT_MISSILE_SECONDS);
    const flown = length(velocity) * seconds;
    return flown === 0 || reach(along(position, velocity, -seconds), position) >= flown;
  };
  const stopped = (shot: Shot): Shot => {
    const { from, to } = shot;
    const share = to ? reach(from, to) / distance(from, to) : 1;
    return to && share < 1 ? { ...shot, to: along(from, offset(from, to), share) } : shot;
  };
  return { ...battle, shells: battle.shells.filter(isFlying), shots: battle.shots.map(stopped) };
}
