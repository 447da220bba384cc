import { expect, test } from 'vitest';
import { after, at, battleOf, beacon, mech, ownOf, pilot, recent, steady } from './frames';

test('each team sees itself as the friends, and an onlooker sides with the first', () => {
  const world = { bars: [steady(0.8), steady(0.3)], beacons: [beacon({ holder: 1 })], mechs: [mech(0), mech(2)] };

  const second = battleOf(world, { seat: 2 });
  expect(second.bars).toEqual({ friend: 0.3, foe: 0.8 });
  expect(second.beacons[0]?.owner).toBe('friend');
  expect(second.units.map((unit) => unit.pilot.side)).toEqual(['foe', 'friend']);
  expect(second.homeYaw).toBeCloseTo(Math.PI);

  const onlooker = battleOf(world, { seat: null });
  expect(onlooker.bars).toEqual({ friend: 0.8, foe: 0.3 });
  expect(onlooker.own).toBeNull();
});

test('a bar drains at its rate, and stops at empty', () => {
  const draining = (seconds: number) => ({ level: 0.5, rate: -0.01, since: after(-seconds) });
  const { bars } = battleOf({ bars: [draining(10), draining(80)] });
  expect(bars.friend).toBeCloseTo(0.4);
  expect(bars.foe).toBe(0);
});

test('a reload and a lock go by the time of the predicted mech, which is ahead of the frame', () => {
  const own = mech(0, {
    drawnAt: after(1),
    mounts: [{ ammo: 0, ready: 0, reloaded: after(2) }],
    lock: { target: 102, began: after(0), complete: after(2), breaks: null },
  });
  const battle = battleOf({ mechs: [own, mech(2)] });
  expect(ownOf(battle).guns[0]?.reload?.share).toBeCloseTo(0.75);
  expect(battle.lock?.progress).toBeCloseTo(0.5);
});

test('a lock on a mech that has left the frame is not shown', () => {
  const lock = { target: 102, began: 0, complete: 1, breaks: null };
  expect(battleOf({ mechs: [mech(0, { lock })] }).lock).toBeNull();
});

test("a mech's bar and its card in the hangar have the numbers of its loadout", () => {
  const bonus = { health: 20, speed: 10, damage: 12 };
  expect(battleOf({ mechs: [mech(0, { bonus })] }).own?.chassis).toMatchObject({ health: 3600, speed: 11 });

  const status = { type: 'choosing', earliest: after(2), latest: after(7) } as const;
  const fits = [1, 1, 5].map((level) => ({ class: 'heavy', level, bonus }) as const);
  const { hangar } = battleOf({ pilots: [pilot(0, { status, fits })] });
  expect(hangar?.bays.map(({ chassis }) => chassis.name)).toEqual(['Heavy', 'Heavy', 'Heavy']);
  expect(hangar?.bays[2]).toMatchObject({ level: 5, extraDamage: 12, chassis: { health: 3600 } });
});

test('after a death the hangar offers the mechs that are left', () => {
  const status = { type: 'choosing', earliest: after(2), latest: after(7) } as const;
  const { hangar, pilot: viewer } = battleOf({ pilots: [pilot(0, { status, hangar: [false, false, true] })] });
  expect(hangar?.bays.filter(({ spent }) => !spent).map(({ chassis }) => chassis.name)).toEqual(['Heavy']);
  expect(hangar).toMatchObject({ secondsToWait: 2, secondsToChoose: 7 });
  expect(viewer?.mechsLeft).toBe(1);
});

test('a mech whose seat the roster lacks is still drawn', () => {
  expect(battleOf({ mechs: [mech(9)] }).units[0]?.pilot).toMatchObject({ name: '', side: 'foe' });
});

test('events are looked up in the content, and one that lies ahead is held back', () => {
  const events = recent(
    [1, { type: 'capture', beacon: 7, team: 1 }],
    [0.5, { type: 'impact', seat: 0, weapon: 'rockets', at: at(0, 0, 0) }],
    [-0.1, { type: 'impact', seat: 0, weapon: 'cannon', at: at(0, 0, 0) }],
  );
  const { captures, impacts } = battleOf({}, { events });
  expect(captures).toMatchObject([{ beacon: 'A', side: 'foe' }]);
  expect(impacts).toMatchObject([{ look: 'rockets', radius: 10 }]);
});
