import type { ModeListing } from '../sdk/games';

/** Turns `capture-the-flag` or `damage_dealt` into words. */
export function titleOf(name: string): string {
  const words = name.replace(/[-_]/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Such as `6 v 6`, or `20 players` where everyone plays alone. */
export function lineUpOf(teams: readonly number[]): string {
  const players = teams.reduce((sum, size) => sum + size, 0);
  if (teams.length === 1 || (teams.length > 2 && players === teams.length)) {
    return players === 1 ? '1 player' : `${players} players`;
  }
  return teams.length > 4 ? `${players} players in ${teams.length} teams` : teams.join(' v ');
}

/** Who plays a mode, such as `6 v 6` or `Co-op for 4`. */
export function castOf({ teams, enemies }: ModeListing): string {
  const [squad = 0, ...rivals] = teams;
  return enemies > 0 && squad > 1 && rivals.length === 0 ? `Co-op for ${squad}` : lineUpOf(teams);
}
