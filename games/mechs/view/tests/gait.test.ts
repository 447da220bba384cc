import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { groundBelow } from '../src/battle/terrain';
import { along } from '../src/maths/vector';
import { BLUEPRINTS } from '../src/models/assembly';
import { MODEL_HEIGHT } from '../src/models/blueprint';
import { footfall } from '../src/models/gait';
import { poseMech } from '../src/models/rig';
import type { Pose, Stance } from '../src/models/rig';
import { at, TERRAIN } from './frames';

const STANDING: Stance = {
  position: at(0, 0, 0),
  velocity: at(0, 0, 0),
  height: MODEL_HEIGHT,
  legYaw: 0,
  aim: { yaw: 0, pitch: 0 },
  phase: 0,
  airborne: false,
  collapse: 0,
  seed: 1,
};
const PHASES = Array.from({ length: 40 }, (_, index) => index / 40);

function joint({ legs }: Pose, leg: number, part: 'thigh' | 'shin' | 'foot'): Vector3 {
  const placement = legs[leg]?.[part];
  if (!placement) throw new Error(`there is no leg ${String(leg)}`);
  return new Vector3().setFromMatrixPosition(placement);
}

test('a foot never jumps, at a touchdown or between cycles', () => {
  for (let phase = -1; phase < 1; phase += 0.005) {
    const [before, next] = [footfall(phase, 1), footfall(phase + 0.005, 1)];
    expect(Math.abs(next.lead - before.lead)).toBeLessThan(0.01);
    expect(Math.abs(next.lift - before.lift)).toBeLessThan(0.04);
  }
});

describe.each(Object.entries(BLUEPRINTS))('a %s mech', (_, blueprint) => {
  const pose = (stance: Partial<Stance>): Pose =>
    poseMech(blueprint, { ...STANDING, ...stance }, (point) => groundBelow(TERRAIN, point));
  const walking = (phase: number, velocity = at(0, 0, -7)): Pose =>
    pose({ phase, velocity, position: along(at(0, 0, 0), velocity, phase / blueprint.cadence) });

  test.each([['forwards', -7], ['backwards', 7]])('keeps a planted foot still, walking %s', (_way, speed) => {
    const foot = (phase: number): Vector3 => joint(walking(phase, at(0, 0, speed)), 0, 'foot');
    expect(foot(0.05).distanceTo(foot(0.45))).toBeLessThan(0.02);
  });

  test('lifts one foot while the other is down', () => {
    const [left, right] = [joint(walking(0.25), 0, 'foot'), joint(walking(0.25), 1, 'foot')];
    expect(left.y).toBeCloseTo(blueprint.ankleHeight);
    expect(right.y).toBeGreaterThan(left.y + 1);
  });

  test('keeps the length of its bones at any speed', () => {
    for (const posed of PHASES.flatMap((phase) => [walking(phase), walking(phase, at(60, 0, 0))])) {
      const knee = joint(posed, 0, 'shin');
      expect(knee.distanceTo(joint(posed, 0, 'thigh'))).toBeCloseTo(blueprint.thighLength);
      expect(knee.distanceTo(joint(posed, 0, 'foot'))).toBeCloseTo(blueprint.shinLength);
    }
  });

  test('stands still, whatever the phase', () => {
    expect(joint(pose({ phase: 0.7 }), 0, 'foot').distanceTo(joint(pose({}), 0, 'foot'))).toBeCloseTo(0);
  });

  test('stands higher with its uphill foot on a ramp', () => {
    const posed = pose({ position: at(-80, 4, 0) });
    expect(joint(posed, 0, 'foot').y).toBeGreaterThan(joint(posed, 1, 'foot').y + 0.3);
  });

  test('points its weapons along the aim and leaves its legs as they are', () => {
    const turned = pose({ aim: { yaw: Math.PI / 2, pitch: 0.3 } });
    expect(turned.legs).toEqual(pose({}).legs);
    for (const mount of turned.mounts) {
      const barrel = new Vector3(0, 0, -1).transformDirection(mount);
      expect(barrel.distanceTo(at(-Math.cos(0.3), Math.sin(0.3), 0))).toBeCloseTo(0);
    }
  });
});
