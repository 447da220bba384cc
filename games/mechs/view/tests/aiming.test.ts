import { expect, test } from 'vitest';
import type { Battle } from '../src/battle/battle';
import { assist, converge, eyeOf, sight } from '../src/battle/sights';
import { rayToTerrain } from '../src/battle/terrain';
import { along, directionOf, distance } from '../src/maths/vector';
import type { Angles } from '../src/maths/vector';
import { chase, viewpointOf } from '../src/scene/viewpoint';
import { at, battleOf, mech, ownOf, pilot, TERRAIN, wreck } from './frames';

const AHEAD = { yaw: 0, pitch: -0.07 };

function underCrosshair(battle: Battle, look: Angles): ReturnType<typeof sight> {
  return sight(chase(TERRAIN, ownOf(battle), look), TERRAIN, battle.units);
}

test('the weapons, which are below the camera, meet the crosshair at the enemy under it', () => {
  const battle = battleOf({ mechs: [mech(0), mech(2, { position: at(0, 0, -80) })] });
  const { unit, point } = underCrosshair(battle, AHEAD);
  expect(unit?.pilot.name).toBe('Cy');

  const eye = eyeOf(ownOf(battle));
  const shot = along(eye, directionOf(converge(ownOf(battle), AHEAD, point)), distance(eye, point));
  expect(distance(shot, point)).toBeCloseTo(0);
});

test('the crosshair passes through a team-mate, and stops at a wall', () => {
  const mechs = [
    mech(0, { position: at(60, 0, 60) }),
    mech(1, { position: at(60, 0, 0) }),
    mech(2, { position: at(60, 0, -40) }),
  ];
  const { unit, point } = underCrosshair(battleOf({ mechs }), AHEAD);
  expect(unit).toBeNull();
  expect(point.z).toBeCloseTo(-18);
});

test('the assist finds the height of an enemy on high ground, and leaves the yaw to the player', () => {
  const battle = battleOf({ mechs: [mech(0), mech(2, { position: at(4, 10, -60) })] });
  const found = assist(ownOf(battle), AHEAD, TERRAIN, battle.units);
  const aim = found && converge(ownOf(battle), AHEAD, found.point);
  expect(aim?.yaw).toBe(0);
  expect(aim?.pitch).toBeGreaterThan(0.1);
});

test('the assist ignores an enemy behind a wall', () => {
  const battle = battleOf({ mechs: [mech(0, { position: at(60, 0, 40) }), mech(2, { position: at(60, 0, -40) })] });
  expect(assist(ownOf(battle), AHEAD, TERRAIN, battle.units)).toBeNull();
});

test('a ray meets a ramp at its slope', () => {
  expect(rayToTerrain(TERRAIN, at(-80, 20, 0), at(0, -1, 0))).toBeCloseTo(16);
  expect(rayToTerrain(TERRAIN, at(0, 2, 0), at(-1, 0, 0))).toBeCloseTo(70);
});

test('the camera stays out of a wall behind the mech, and above the ground', () => {
  const own = ownOf(battleOf({ mechs: [mech(0, { position: at(60, 0, -30) })] }));
  expect(chase(TERRAIN, own, AHEAD).position.z).toBeLessThan(-22);
  expect(chase(TERRAIN, own, { yaw: Math.PI, pitch: 0.6 }).position.y).toBeGreaterThan(0);
});

test('a player with no mechs left sees their wreck, and then follows a team-mate', () => {
  const [grave, ally] = [at(100, 0, 100), at(-100, 0, 100)];
  const camera = (age: number) => {
    const world = { mechs: [mech(1, { position: ally })], wrecks: [wreck(0, age, grave)] };
    const battle = battleOf({ ...world, pilots: [pilot(0, { status: { type: 'out' } })] });
    return viewpointOf(battle, TERRAIN).position;
  };
  expect(distance(camera(1), grave)).toBeLessThan(60);
  expect(distance(camera(6), ally)).toBeLessThan(60);
});
