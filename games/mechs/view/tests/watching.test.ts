import type { Camera } from 'matchlock/view';
import { MeshBasicMaterial } from 'three';
import { expect, test } from 'vitest';
import { ENGLISH } from '../../../../web/tests/unit/english';
import { notice } from '../src/hud/news';
import { along, directionOf, distance } from '../src/maths/vector';
import { Mechs } from '../src/scene/mechs';
import type { World } from '../src/schema';
import { cuesOf } from '../src/sound/cues';
import { paceOf } from '../src/sound/playlist';
import { watch } from '../src/watcher';
import { after, at, battleOf, mech, pilot, recent, TERRAIN, TICK, wreck } from './frames';

const OWN = { type: 'own' } as const;
const GAZE = { yaw: 2, pitch: -0.4, zoom: 1 };
const FREE = { type: 'free', position: at(5, 30, 5), ...GAZE, zoom: 2 } as const;

function watched(world: Partial<World>, camera: Camera, frame: Parameters<typeof battleOf>[1] = {}) {
  const battle = battleOf(world, { watching: { camera, hud: true, speed: 1 }, ...frame });
  return { battle, ...watch(battle, camera, TERRAIN) };
}

test("a seat's own camera looks along its turret, with the crosshair on what the weapons point at", () => {
  const mechs = [mech(0, { turret_yaw: Math.PI }), mech(2, { position: at(0, 0, 150) })];
  const { viewpoint, target, aimPoint } = watched({ mechs }, OWN);
  expect(viewpoint.yaw).toBe(Math.PI);
  expect(target?.pilot.seat).toBe(2);
  expect(distance(aimPoint ?? at(0, 0, 0), at(0, 7, 150))).toBeLessThan(0.01);
});

test('the following camera looks at its mech, twice as near at a zoom of two, and stays with its wreck', () => {
  const place = at(0, 0, 100);
  const follow = (world: Partial<World>, zoom = 1) => watched(world, { type: 'follow', seat: 2, ...GAZE, zoom });
  const standing = { mechs: [mech(0), mech(2, { position: place })] };
  const { viewpoint, battle } = follow(standing);
  expect(battle.followed?.pilot.seat).toBe(2);
  expect(distance(along(viewpoint.position, directionOf(viewpoint), viewpoint.boom), place)).toBeLessThan(9);
  expect(follow(standing, 2).viewpoint.boom).toBeCloseTo(viewpoint.boom / 2);
  expect(follow({ wrecks: [wreck(2, 1, place)] }).viewpoint.position).toEqual(viewpoint.position);
  expect(follow({}).viewpoint.boom).toBeGreaterThan(100);
});

test('the free camera is where it is told, but never under the ground', () => {
  expect(watched({}, FREE).viewpoint).toMatchObject({ position: FREE.position, yaw: 2, pitch: -0.4, zoom: 2 });
  expect(watched({}, { ...FREE, position: at(0, -9, 0) }).viewpoint.position.y).toBeGreaterThan(0);
});

test('outside the cockpit a seat keeps its side, but not its instruments or its hangar', () => {
  const status = { type: 'choosing', earliest: after(1), latest: after(5) } as const;
  const { battle } = watched({ mechs: [mech(2)] }, FREE, { seat: 2 });
  expect([battle.own, battle.units[0]?.pilot.side]).toEqual([null, 'friend']);
  expect(watched({ pilots: [pilot(0, { status })] }, FREE).battle.hangar).toBeNull();
});

test('an onlooker hears of teams by their colours', () => {
  const events = recent([1, { type: 'capture', beacon: 7, team: 1 }]);
  expect(notice(watched({}, OWN, { seat: null, events }).battle, ENGLISH)?.text).toBe('Red took beacon A');
});

test('with ghosts on, each shell is drawn once, and is a ghost only where the seat had no tracer of it', () => {
  const shell = (id: number, seat: number, x: number, ghost: boolean) => {
    const flight = { position: at(x, 5, 0), velocity: at(0, 0, 90) };
    return { id, seat, ghost, flight, weapon: 'cannon', drawnAt: TICK, launched: 0, sighted: 0, target: null } as const;
  };
  const projectiles = [shell(0, 0, 0, false), shell(1, 2, 20, true), shell(2, 2, 40, true)];
  const { shells } = watched({ projectiles, tracers: [shell(0, 0, 0, true), shell(1, 2, 20, false)] }, OWN).battle;
  expect(shells.map(({ position, ghost }) => [position.x, ghost])).toEqual([[0, false], [40, true], [20, false]]);
});

test('a ghost makes no sound, casts no shadow and shows through walls', () => {
  const events = recent([0, { type: 'shot', seat: 2, mount: 1, weapon: 'cannon', from: at(0, 7, 0) }]);
  const walking = (ghost: boolean) => watched({ mechs: [mech(2, { ghost, velocity: at(8, 0, 0) })] }, OWN, { events });
  expect(cuesOf(walking(false).battle)).toHaveLength(2);
  expect(cuesOf(walking(true).battle)).toEqual([]);

  const mechs = new Mechs(new MeshBasicMaterial(), false, () => 0);
  mechs.draw(walking(true).battle, null);
  expect(mechs.group.children.length).toBeGreaterThan(0);
  for (const mesh of mechs.group.children) {
    expect(mesh).toMatchObject({ castShadow: false, material: { transparent: true, depthTest: false } });
  }
});

test('sound is deeper in slow motion, and stops in a pause, in reverse and at high speed', () => {
  expect([0, -1, 4, 1].map(paceOf)).toEqual([0, 0, 0, 1]);
  expect(paceOf(0.1)).toBeCloseTo(0.4, 1);
});
