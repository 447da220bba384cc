import { expect, test } from 'vitest';
import { isSolo, placeOf, summaryOf, tablesOf, verdictOf } from '../../src/pages/standings';
import { castOf, lineUpOf, noteOf, ordinalOf } from '../../src/pages/wording';

const rosterOf = (...teams: number[]) => teams.map((team, seat) => ({ name: 'ABCD'.charAt(seat), team, bot: false }));
const seated = (seat: number, teams: number[]) => ({ roster: rosterOf(...teams), seat, enemies: null });
const outcomeOf = (winner: number | null) => ({ winner, statistics: [{ name: 'damage', values: [5, 1, 9, 7] }] });

test("the player's team comes first, and each team is ranked by the first statistic", () => {
  const tables = tablesOf(outcomeOf(0), seated(1, [0, 1, 0, 1]));
  expect(tables.map(({ title, rows }) => [title, ...rows.map(({ name }) => name)])).toEqual([
    ['Your team', 'D', 'B'],
    ['The other team', 'C', 'A'],
  ]);
});

test('where everyone plays alone there is one table, with the winner on top and named', () => {
  const [outcome, seating] = [outcomeOf(1), seated(0, [0, 1, 2, 3])];
  expect(tablesOf(outcome, seating).map(({ rows }) => rows.map(({ name }) => name))).toEqual([['B', 'C', 'D', 'A']]);
  expect(summaryOf(outcome, seating)).toBe('B wins');
});

test('twenty who play alone are ranked in two halves, and equals share a place, but never with the winner', () => {
  const seating = seated(3, Array.from({ length: 20 }, (_, team) => team));
  const values = [90, 90, 40, 40, ...Array.from({ length: 16 }, (_, index) => index)];
  const outcome = { winner: 1, statistics: [{ name: 'survived', values }] };
  const tables = tablesOf(outcome, seating);
  expect(tables.map(({ rows }) => rows.length)).toEqual([10, 10]);
  expect(tables[0].rows.slice(0, 5).map(({ seat, place }) => [seat, place])).toEqual([
    [1, 1],
    [0, 2],
    [2, 3],
    [3, 3],
    [19, 5],
  ]);
  expect([placeOf(outcome, seating), placeOf(outcomeOf(1), seated(0, [0, 1]))]).toEqual([3, undefined]);
  expect([1, 2, 3, 11, 12, 21].map(ordinalOf)).toEqual(['1st', '2nd', '3rd', '11th', '12th', '21st']);
});

test('a mode with the cast of an earlier one is told apart by its authority', () => {
  const modes = [['server', 6], ['server', 1], ['quorum', 6]].map(([authority, size]) => {
    return { authority, teams: [size, size], enemies: 0 };
  });
  expect(modes.map((mode) => noteOf(mode, modes))).toEqual(['6 v 6', '1 v 1', '6 v 6, players vote']);
});

test.each([
  [1, 'victory', 'Your team wins'],
  [0, 'defeat', 'The other team wins'],
  [null, 'draw', 'Nobody wins'],
])('when the winner is %s, the second seat has a %s', (winner, verdict, summary) => {
  const told = [outcomeOf(winner), seated(1, [0, 1, 0, 1])] as const;
  expect([verdictOf(...told), summaryOf(...told)]).toEqual([verdict, summary]);
});

test('enemies can win, but have no table', () => {
  const [outcome, squad] = [outcomeOf(1), { ...seated(0, [0, 0, 1, 1]), enemies: 1 }];
  expect(tablesOf(outcome, squad).map(({ title, rows }) => [title, rows.length])).toEqual([['Your team', 2]]);
  expect(summaryOf(outcome, squad)).toBe('The enemy wins');
  expect([squad, { ...seated(0, [0, 1]), enemies: 1 }, seated(0, [0, 1])].map(isSolo)).toEqual([false, true, false]);
});

test('one team against enemies is co-operative', () => {
  const cast = (teams: number[], enemies: number) => castOf({ teams, enemies });
  expect([cast([4], 6), cast([1], 1), cast([2, 2], 6)]).toEqual(['Co-op for 4', '1 player', '2 v 2']);
});

test('a mode is described by its teams', () => {
  const modes = [[6, 6], [1, 1], [1, 1, 1], [4], [2, 2, 2, 2, 2]];
  expect(modes.map(lineUpOf)).toEqual(['6 v 6', '1 v 1', '3 players', '4 players', '10 players in 5 teams']);
});
