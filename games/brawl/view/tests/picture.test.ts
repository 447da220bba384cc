import type { Quality } from 'matchlock/view';
import { expect, test, vi } from 'vitest';
import { Picture } from '../src/picture/picture';
import { SHADOW } from '../src/palette';
import type { Scene } from '../src/scene/scene';
import type { ShotKind } from '../src/schema';
import { CONTENT, CUES, entity, fighter, kill, sketched, TICK } from './frames';

vi.stubGlobal('devicePixelRatio', 1);
vi.stubGlobal('matchMedia', () => ({ matches: false }));
vi.stubGlobal('Path2D', String);

const BEST: Quality = { tier: 'hd', shadows: true, antialiasing: true, effects: true, resolution: 1, off: [] };

/** A picture whose canvas notes every call. */
function easel(): (scene: Scene, less?: Partial<Quality>) => string[] {
  const calls: string[] = [];
  const canvas = { clientWidth: 800, clientHeight: 450, getContext: (): unknown => context };
  const context = new Proxy({ canvas, globalAlpha: 1 }, {
    get(known, name: string) {
      return Reflect.get(known, name) ?? ((...values: unknown[]) => calls.push(`${name} ${values}`));
    },
    set: (_, name: string, value) => calls.push(`${name} = ${value}`) > 0,
  });
  const picture = new Picture(canvas as unknown as HTMLCanvasElement);
  return (scene, less) => {
    picture.draw(scene, { ...BEST, ...less });
    return calls.splice(0);
  };
}

const flash = (index: number) => ({ flash: { cue: { index }, began: TICK - 3 } });

function busy(seconds: number, x = 3): Scene {
  const shots = (Object.keys(CONTENT.shots) as ShotKind[]).flatMap((kind) => [false, true].map((burst) => {
    return entity({ seat: 1, kind, position: { x, y: 2 }, heading: 1, since: TICK - 2, burst });
  }));
  const fighters = [fighter(0, 0), fighter(1, x, { aura: 63, struck: TICK - 2, hurt: TICK - 1, ...flash(0) })];
  const hit = { type: 'hit', attacker: 2, victim: 1, amount: 9, at: { x, y: 0 } } as const;
  const world = { shots, gifts: [entity({ position: { x, y: 4 }, skill: 0 })] };
  return sketched(fighters, { tick: TICK + seconds * 30, world, events: [[seconds, hit], [seconds, kill(3, x)]] });
}

test('a picture depends on its frame alone', () => {
  const [draw, first] = [easel(), easel()(busy(0.1))];
  expect(draw(busy(1))).not.toEqual(first);
  expect(draw(busy(0.1))).toEqual(first);
  expect(first.join()).not.toMatch(/NaN|Infinity|undefined/);
});

test('one who hides leaves no trace in the picture, even of a skill', () => {
  const events = [[0.1, { type: 'level_up', seat: 1, level: 2 }]] as const;
  const drawn = (hidden: boolean) => {
    return easel()(sketched([fighter(0, 0), fighter(1, 8, { hidden, ...flash(2) })], { events }));
  };
  const alone = easel()(sketched([fighter(0, 0)]));
  expect(drawn(true)).toEqual(alone);
  expect(drawn(false)).not.toEqual(alone);
});

test('what is off screen is not drawn', () => {
  expect(easel()(busy(0, 40))).toEqual(easel()(sketched([fighter(0, 0)])));
});

test('every cue has a look of its own', () => {
  const looks = CUES.map((_, index) => easel()(sketched([fighter(0, 0, flash(index))])).join());
  expect(new Set([...looks, easel()(sketched([fighter(0, 0)])).join()]).size).toBe(CUES.length + 1);
});

test("a health bar shows the share of the fighter's own full health, which a charm may raise", () => {
  const drawn = (health: number, full_health: number) => easel()(sketched([fighter(0, 0, { health, full_health })]));
  expect(drawn(106, 212)).toEqual(drawn(100, 200));
  expect(drawn(200, 212)).not.toEqual(drawn(212, 212));
});

test('with the HUD off there is no text', () => {
  const texts = (hud: boolean) => {
    const scene = sketched([fighter(0, 0)], { watching: { camera: { type: 'own' }, hud, speed: 0 } });
    return easel()(scene).filter((call) => call.startsWith('fillText'));
  };
  expect([texts(true), texts(false)]).toEqual([['fillText 1,0,0', 'fillText Ada,0,0'], []]);
});

test('each block of quality takes its part away between two frames, and gives it back', () => {
  const [draw, scene] = [easel(), busy(0.1)];
  const scaleOf = (calls: string[]) => Number(/setTransform ([\d.]+)/.exec(calls.join())?.[1]);
  const best = draw(scene);
  expect(best).toContain(`fillStyle = ${SHADOW}`);
  expect(draw(scene, { shadows: false })).not.toContain(`fillStyle = ${SHADOW}`);
  expect(draw(scene, { effects: false }).length).toBeLessThan(best.length * 0.9);
  expect(scaleOf(draw(scene, { resolution: 0.5 }))).toBeCloseTo(scaleOf(best) / 2);
  expect(draw(scene)).toEqual(best);
});

test('a flag takes the numbers of damage away', () => {
  const hit = { type: 'hit', attacker: 0, victim: 1, amount: 77, at: { x: 3, y: 0 } } as const;
  const scene = sketched([fighter(0, 0), fighter(1, 3)], { events: [[0.1, hit]] });
  const flag = <Value>(key: string, fallback: Value) => (key === 'damage_numbers' ? (false as Value) : fallback);
  expect(easel()(scene)).toContain('fillText 77,0,0');
  expect(easel()({ ...scene, flag })).not.toContain('fillText 77,0,0');
});
