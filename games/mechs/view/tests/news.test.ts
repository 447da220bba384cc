import { expect, test } from 'vitest';
import { ENGLISH } from '../../../../web/tests/unit/english';
import { mapPlace, mapTurn } from '../src/hud/minimap';
import { clockText, damageNumbers, killFeed, notice } from '../src/hud/news';
import { ranking } from '../src/hud/scoreboard';
import { at, battleOf, hit, kill, pilot, recent } from './frames';

test('the clock shows 0:00 only at the end', () => {
  expect([600, 59.2, 0.01, 0, -3].map(clockText)).toEqual(['10:00', '1:00', '0:01', '0:00', '0:00']);
});

test('the kill feed lists the newest first, and drops what is old', () => {
  const { kills } = battleOf({}, { events: recent([7.5, kill(0, 2)], [3, kill(2, 1)], [1, kill(0, 3)]) });
  expect(killFeed(kills).map((line) => line.kill.victim.name)).toEqual(['Di', 'Bo']);
});

test("a volley adds up to one number for each victim, and others' hits show none", () => {
  const events = recent([0.5, hit(0, 2, 100)], [0.3, hit(0, 3, 40)], [0.2, hit(0, 2, 30)], [0.1, hit(1, 2, 500)]);
  const numbers = damageNumbers(battleOf({}, { events }).hits);
  expect(numbers.map(({ victim, damage }) => [victim.name, damage])).toEqual([['Di', 40], ['Cy', 130]]);
});

test('the notice tells the newest of an own kill and a capture, for a moment', () => {
  const capture = { type: 'capture', beacon: 7, team: 1 } as const;
  const text = (...events: Parameters<typeof recent>) => {
    return notice(battleOf({}, { events: recent(...events) }), ENGLISH)?.text;
  };
  expect(text([2, capture], [1, kill(0, 2)])).toBe('Destroyed Cy');
  expect(text([2, capture], [1, kill(1, 2)])).toBe('Enemy took beacon A');
  expect(text([5, capture])).toBeUndefined();
});

test('the scoreboard ranks by kills, then by damage', () => {
  const { pilots } = battleOf({
    pilots: [pilot(0, { damage: 900 }), pilot(1, { kills: 1 }), pilot(2, { damage: 5 }), pilot(3, { damage: 6 })],
  });
  expect(ranking(pilots, 'friend').map(({ name }) => name)).toEqual(['Bo', 'Ann']);
  expect(ranking(pilots, 'foe').map(({ name }) => name)).toEqual(['Di', 'Cy']);
});

test.each([[0, at(100, 0, 200)], [2, at(-100, 0, -200)]])(
  'the minimap of seat %i has its base at the bottom, and its right on the right',
  (seat, rightOfBase) => {
    const [x, y] = mapPlace(rightOfBase, 200, mapTurn(battleOf({}, { seat }).homeYaw), 100);
    expect(x).toBeCloseTo(75);
    expect(y).toBeCloseTo(100);
  },
);
