/** A result, arranged for one player to read. */
import type { Player } from '../sdk/view';
import type { Outcome } from '../sdk/worker/protocol';
import { t } from './texts';

/** A longer ranking is cut in two, which a wide screen shows side by side. */
const LONGEST_TABLE = 12;

export type Verdict = 'victory' | 'defeat' | 'draw';

export interface Standing extends Player {
  readonly seat: number;
  /** One for each statistic. */
  readonly values: readonly number[];
  /** From 1, where more than two play, each alone. Equals share a place. */
  readonly place?: number;
}

export interface Table {
  readonly title: string;
  readonly side: 'own' | 'other' | 'all';
  readonly rows: readonly Standing[];
}

/** Who played, and who is reading. */
export interface Seating {
  readonly roster: readonly Player[];
  readonly seat: number;
  /** The team that no person can join. Its seats are places for the game's enemies, so they are not ranked. */
  readonly enemies: number | null;
}

export function verdictOf({ winner }: Outcome, { roster, seat }: Seating): Verdict {
  if (winner === null) return 'draw';
  return winner === roster[seat]?.team ? 'victory' : 'defeat';
}

/** Whether the player had neither team-mates nor rivals, as in a tutorial. */
export function isSolo({ roster, enemies }: Seating): boolean {
  return roster.filter(({ team }) => team !== enemies).length === 1;
}

/** Says who won. */
export function summaryOf({ winner }: Outcome, seating: Seating): string {
  const [first, second] = seating.roster.filter(({ team }) => team === winner);
  if (!first) return t('Nobody wins');
  if (winner === seating.enemies) return t('The enemy wins');
  if (!second) return t('{name} wins', { name: first.name });
  if (first.team === seating.roster[seating.seat]?.team) return t('Your team wins');
  return hasManyTeams(seating) ? t('Team {team} wins', { team: first.team + 1 }) : t('The other team wins');
}

/** A table for each team, the player's own first, or one ranking where everyone plays alone. */
export function tablesOf({ statistics, winner }: Outcome, seating: Seating): Table[] {
  const { roster, seat, enemies } = seating;
  const rows = roster
    .map((player, index) => ({ ...player, seat: index, values: statistics.map(({ values }) => values[index] ?? 0) }))
    .filter(({ team }) => team !== enemies)
    .sort((a, b) => Number(b.team === winner) - Number(a.team === winner) || (b.values[0] ?? 0) - (a.values[0] ?? 0));
  const own = roster[seat]?.team ?? 0;
  const teams = new Set([own, ...rows.map(({ team }) => team)]);
  if (teams.size === rows.length && rows.length > 2) return rankingOf(rows, winner);
  if (teams.size === rows.length) return [{ title: isSolo(seating) ? t('Player') : t('Players'), side: 'all', rows }];
  return [...teams].map((team) => ({
    title: teamName(team, seating),
    side: team === own ? 'own' : 'other',
    rows: rows.filter((row) => row.team === team),
  }));
}

function rankingOf(sorted: readonly Standing[], winner: number | null): Table[] {
  const ties = (a: Standing, b: Standing): boolean => {
    return a.values[0] === b.values[0] && (a.team === winner) === (b.team === winner);
  };
  const rows = sorted.map((row) => ({ ...row, place: sorted.findIndex((other) => ties(row, other)) + 1 }));
  const half = Math.ceil(rows.length / 2);
  const parts = rows.length > LONGEST_TABLE ? [rows.slice(0, half), rows.slice(half)] : [rows];
  return parts.map((part) => ({ title: t('Players'), side: 'all', rows: part }));
}

/** The reader's place, where there is a ranking. */
export function placeOf(outcome: Outcome, seating: Seating): number | undefined {
  return tablesOf(outcome, seating).flatMap(({ rows }) => rows).find(({ seat }) => seat === seating.seat)?.place;
}

function teamName(team: number, seating: Seating): string {
  if (team === seating.roster[seating.seat]?.team) return t('Your team');
  return hasManyTeams(seating) ? t('Team {team}', { team: team + 1 }) : t('The other team');
}

function hasManyTeams({ roster, enemies }: Seating): boolean {
  return roster.some(({ team }) => team > 1 && team !== enemies);
}
