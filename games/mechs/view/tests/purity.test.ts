import { InstancedMesh, MeshBasicMaterial } from 'three';
import { expect, test } from 'vitest';
import type { Battle } from '../src/battle/battle';
import { drawBattlefield } from '../src/effects/battlefield';
import { drawBeacon } from '../src/effects/beacons';
import { drawGunfire } from '../src/effects/gunfire';
import type { Layer } from '../src/effects/sprites';
import { Mechs } from '../src/scene/mechs';
import { after, at, battleOf, hit, mech, recent, TICK, wreck } from './frames';

const CLASSES = ['light', 'medium', 'heavy'] as const;
const FLAT = (): number => 0;

/** Twelve mechs of every class, with every kind of effect, so many seconds into a fight. */
function fight(seconds: number): Battle {
  const tick = after(seconds);
  const mechs = [CLASSES, CLASSES, CLASSES, CLASSES].flat().map((weight, seat) => {
    const moving = { position: at(seat * 10, 0, -seconds * 8), velocity: at(0, 0, -8) };
    return mech(seat, { ...moving, class: weight, health: 400, drawnAt: tick });
  });
  const projectiles = (['cannon', 'rockets', 'missiles'] as const).map((weapon, id) => {
    const flight = { position: at(0, 7, -seconds * 90), velocity: at(0, 0, -90) };
    return { id, drawnAt: tick, ghost: false, seat: 1, weapon, flight, launched: TICK, target: null };
  });
  const events = recent(
    [seconds, { type: 'impact', seat: 0, weapon: 'rockets', at: at(5, 0, 5) }],
    [seconds, { type: 'beam', seat: 0, mount: 0, hit: null, from: at(0, 7, 0), to: at(0, 7, -50) }],
    [seconds, hit(0, 2, 100)],
  );
  return battleOf({ mechs, projectiles, wrecks: [{ ...wreck(3, 0), drawnAt: tick }] }, { tick, events });
}

/** Draws as the picture does, and keeps what would go to the GPU. */
class Easel {
  private readonly mechs = new Mechs(new MeshBasicMaterial(), false, FLAT);

  draw(battle: Battle): { batches: string[]; sprites: unknown[] } {
    const drawn: unknown[] = [];
    const note = (...sprite: unknown[]): void => {
      drawn.push(sprite);
    };
    const layer: Layer = { dot: note, streak: note, flat: note };
    const sprites = { marks: layer, smoke: layer, glow: layer, density: 1 };
    drawGunfire(sprites, battle, this.mechs.draw(battle, null));
    drawBattlefield(sprites, battle, FLAT, true);
    for (const beacon of battle.beacons) drawBeacon(sprites, beacon, battle.seconds, at(0, 10, 50));
    const batches = this.mechs.group.children
      .filter((mesh): mesh is InstancedMesh => mesh instanceof InstancedMesh && mesh.visible)
      .map(({ instanceMatrix, count }) => instanceMatrix.array.slice(0, count * 16).join());
    return { batches: batches.sort(), sprites: drawn };
  }
}

test('a frame looks the same whether it is the first, or is reached forwards or backwards', () => {
  const fresh = new Easel().draw(fight(0.1));
  for (const history of [[0, 0.05], [5, 2, 0.2]]) {
    const easel = new Easel();
    for (const seconds of history) expect(easel.draw(fight(seconds))).not.toEqual(fresh);
    expect(easel.draw(fight(0.1))).toEqual(fresh);
  }
});

test('nothing of a fight is left in an empty frame', () => {
  const easel = new Easel();
  easel.draw(fight(0.1));
  expect(easel.draw(battleOf({ beacons: [] }))).toEqual({ batches: [], sprites: [] });
});

test('a full fight takes one batch for each kind of part, not for each mech', () => {
  const [partsOfAClass, weapons] = [5, 4];
  expect(new Easel().draw(fight(0.1)).batches).toHaveLength(CLASSES.length * partsOfAClass + weapons);
});

test('no moment of a fight sends the GPU a number that is not finite', () => {
  const easel = new Easel();
  const spell = (_: string, value: unknown): unknown => (typeof value === 'number' ? String(value) : value);
  for (const seconds of [0, 0.001, 0.3, 1, 2, 8, 100]) {
    expect(JSON.stringify(easel.draw(fight(seconds)), spell)).not.toMatch(/NaN|Infinity/);
  }
});
