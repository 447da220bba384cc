import type { Mode } from '../sdk/services';

const MOMENT = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});
const TIME = new Intl.DateTimeFormat(undefined, { hour: 'numeric', minute: '2-digit' });

/** Turns `capture-the-flag` or `damage_dealt` into words. */
export function titleOf(name: string): string {
  const words = name.replace(/[-_]/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Such as `7:05` or `1:07:05`. */
export function clockOf(seconds: number): string {
  const whole = Math.max(Math.floor(seconds), 0);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pair = (count: number): string => String(count).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${pair(minutes)}` : minutes}:${pair(whole % 60)}`;
}

/** Such as `40 seconds` or `3 days`, rounded up in the largest unit of which there are two. */
export function spanOf(seconds: number): string {
  const units = [['day', 86_400], ['hour', 3600], ['minute', 60]] as const;
  const [unit, length] = units.find(([, size]) => seconds >= 2 * size) ?? ['second', 1];
  return countOf(Math.max(Math.ceil(seconds / length), 0), unit);
}

/** An instant in seconds since the Unix epoch, in the player's time zone. */
export function momentOf(instant: number): string {
  return MOMENT.format(instant * 1000);
}

/** The same, with no date if it is today's. */
export function timeOf(instant: number): string {
  const isToday = new Date(instant * 1000).toDateString() === new Date().toDateString();
  return (isToday ? TIME : MOMENT).format(instant * 1000);
}

/** Keeps a name's own direction of writing from reordering the sentence around it, as `<bdi>` does in markup. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

/** Such as `+25` or `-10`. */
export function changeOf(amount: number): string {
  return amount.toLocaleString(undefined, { signDisplay: 'exceptZero' });
}

/** Such as `1 bot` or `5 bots`. */
export function countOf(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? '' : 's'}`;
}

/** Such as `6 v 6`, or `20 players` where everyone plays alone. */
export function lineUpOf(teams: readonly number[]): string {
  const players = teams.reduce((sum, size) => sum + size, 0);
  if (teams.length === 1 || (teams.length > 2 && players === teams.length)) {
    return countOf(players, 'player');
  }
  return teams.length > 4 ? `${players} players in ${teams.length} teams` : teams.join(' v ');
}

/** Such as `1st` or `12th`. */
export function ordinalOf(place: number): string {
  const endings: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
  return `${place}${endings[new Intl.PluralRules('en', { type: 'ordinal' }).select(place)] ?? 'th'}`;
}

/** Who plays a mode, such as `6 v 6` or `Co-op for 4`. */
export function castOf({ teams, enemies }: Pick<Mode, 'teams' | 'enemies'>): string {
  const [squad = 0, ...rivals] = teams;
  return enemies > 0 && squad > 1 && rivals.length === 0 ? `Co-op for ${squad}` : lineUpOf(teams);
}

const AUTHORITIES: Record<string, string> = { server: 'server decides', quorum: 'players vote' };

/** Tells a mode from a game's others. Its authority is named only if an earlier mode has the same cast. */
export function noteOf(mode: Mode, modes: readonly Mode[]): string {
  const cast = castOf(mode);
  const first = modes.find((other) => castOf(other) === cast) ?? mode;
  return first.authority === mode.authority ? cast : `${cast}, ${AUTHORITIES[mode.authority] ?? mode.authority}`;
}
