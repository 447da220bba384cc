/** A result, arranged for one player to read. */
import type { Player } from '../sdk/view';
import type { Outcome } from '../sdk/worker/protocol';

export type Verdict = 'victory' | 'defeat' | 'draw';

export interface Standing extends Player {
  readonly seat: number;
  /** One for each statistic. */
  readonly values: readonly number[];
}

export interface Table {
  readonly title: string;
  readonly side: 'own' | 'other' | 'all';
  readonly rows: readonly Standing[];
}

export function verdictOf({ winner }: Outcome, roster: readonly Player[], seat: number): Verdict {
  if (winner === null) return 'draw';
  return winner === roster[seat]?.team ? 'victory' : 'defeat';
}

/** Says who won. */
export function summaryOf({ winner }: Outcome, roster: readonly Player[], seat: number): string {
  const [first, second] = roster.filter(({ team }) => team === winner);
  if (!first) return 'Nobody wins';
  if (!second) return `${first.name} wins`;
  return `${teamName(first.team, roster, seat)} wins`;
}

/** A table for each team, the player's own first, or one for all where everyone plays alone. */
export function tablesOf({ statistics, winner }: Outcome, roster: readonly Player[], seat: number): Table[] {
  const rows = roster
    .map((player, index) => ({ ...player, seat: index, values: statistics.map(({ values }) => values[index] ?? 0) }))
    .sort((a, b) => Number(b.team === winner) - Number(a.team === winner) || (b.values[0] ?? 0) - (a.values[0] ?? 0));
  const own = roster[seat]?.team ?? 0;
  const teams = new Set([own, ...rows.map(({ team }) => team)]);
  if (teams.size === roster.length) return [{ title: 'Players', side: 'all', rows }];
  return [...teams].map((team) => ({
    title: teamName(team, roster, seat),
    side: team === own ? 'own' : 'other',
    rows: rows.filter((row) => row.team === team),
  }));
}

function teamName(team: number, roster: readonly Player[], seat: number): string {
  if (team === roster[seat]?.team) return 'Your team';
  return roster.some((player) => player.team > 1) ? `Team ${team + 1}` : 'The other team';
}
