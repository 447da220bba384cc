import { expect, test } from 'vitest';
import { ENGLISH } from '../../../../web/tests/unit/english';
import { notice, threats, waveText } from '../src/hud/news';
import type { Assault, Stage } from '../src/schema';
import { after, at, battleOf, hit, mech, pilot, recent, TICK } from './frames';

function waves(fields: Partial<Assault>): Stage {
  return { type: 'waves', assault: { wave: 0, announced: 0, begins: 0, left: 2, ...fields } };
}

function tutorial(lesson: number): Stage {
  return { type: 'tutorial', course: { lesson, began: 0, progress: 0 } };
}

test('a wave is counted down, announced, and then counted off', () => {
  const lull = battleOf({ stage: waves({ wave: 1, announced: after(-1), begins: after(4.5), left: 4 }) });
  expect(notice(lull, ENGLISH)?.text).toBe('Wave 1 destroyed');
  expect(lull.wave && waveText(lull.wave, ENGLISH)).toBe('Wave 2 of 2 in 5 s · defend A');

  const attack = battleOf({ stage: waves({ wave: 1, begins: after(-1), left: 3 }) });
  expect(notice(attack, ENGLISH)?.text).toBe('The last wave attacks beacon A');
  expect(attack.wave && waveText(attack.wave, ENGLISH)).toBe('Wave 2 of 2 · 3 left');
  expect(attack.bars.foe).toBe(0.75);
});

test('nothing is announced past the last wave', () => {
  const battle = battleOf({ stage: waves({ wave: 2, announced: TICK, begins: TICK, left: 0 }) });
  expect([notice(battle, ENGLISH), battle.waypoint, battle.wave?.number]).toEqual([null, null, 2]);
});

test('enemy seats are named for what they are', () => {
  const names = (stage: Stage) => battleOf({ stage }).pilots.map(({ name }) => name);
  expect(names(waves({}))).toEqual(['Ann', 'Bo', 'Raider 1', 'Raider 2']);
  expect(names(tutorial(0))[2]).toBe('Target');
});

test('each lesson has its control and its waypoint, until all are done', () => {
  const [walk, fire, done] = [0, 1, 2].map((lesson) => battleOf({ stage: tutorial(lesson) }));
  expect(walk).toMatchObject({ lesson: { controls: { touch: 'Left thumb' } }, waypoint: { at: at(0, 0, -40) } });
  expect(fire).toMatchObject({ lesson: { controls: { gamepad: 'RT' } }, waypoint: { at: at(20, 0, -80) } });
  expect(done).toMatchObject({ lesson: { controls: null }, waypoint: null });
});

test('a hit from a hidden enemy still shows its direction, and one in sight is followed', () => {
  const events = recent([0.2, hit(2, 0, 50, Math.PI / 2)]);
  const bearings = (...mechs: ReturnType<typeof mech>[]) =>
    threats(battleOf({ mechs }, { events }), 0).map(({ bearing }) => bearing);
  expect(bearings(mech(0))).toEqual([-Math.PI / 2]);
  expect(bearings(mech(0), mech(2, { position: at(50, 0, -50) }))[0]).toBeCloseTo(Math.PI / 4);
});

test("an enemy's shell is drawn from where it was first seen, and only once for an onlooker", () => {
  const flight = { position: at(0, 7, 0), velocity: at(0, 0, 90) };
  const shell = { id: 1, drawnAt: TICK, ghost: false, seat: 2, weapon: 'cannon', flight, target: null } as const;
  const tracers = [{ ...shell, sighted: after(-0.1) }];
  expect(battleOf({ tracers }).shells).toMatchObject([{ age: 0.1, slot: -1 }]);
  expect(battleOf({ tracers, projectiles: [{ ...shell, launched: 0 }] }, { seat: null }).shells).toHaveLength(1);
});

test("an enemy's mechs are counted from its deaths, and its captures are unknown", () => {
  const { pilots } = battleOf({ pilots: [pilot(2, { hangar: [false, false, false], deaths: 1 })] });
  expect(pilots[2]).toMatchObject({ mechsLeft: 2, captures: null });
});
