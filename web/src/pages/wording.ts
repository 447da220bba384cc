/** Numbers, times and names in the player's language. */
import type { Mode } from '../sdk/services';
import type { Tier } from '../sdk/view';
import { languages, later, t, tn } from './texts';

const TIME = { hour: 'numeric', minute: '2-digit' } as const;
const MOMENT = { month: 'short', day: 'numeric', ...TIME } as const;
const UNITS = [['day', 86_400], ['hour', 3600], ['minute', 60]] as const;
const TIERS: Record<Tier, string> = { uld: later('Low'), ld: later('Medium'), hd: later('High') };

/** A format is slow to make, and a clock is drawn on every frame. */
function remembered<Options, Format>(make: (locale: string, options: Options) => Format): (options: Options) => Format {
  const formats = new Map<string, Format>();
  return (options) => {
    const key = languages.locale + JSON.stringify(options);
    const format = formats.get(key) ?? make(languages.locale, options);
    formats.set(key, format);
    return format;
  };
}

const numbers = remembered((locale, options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options));
const dates = remembered((locale, options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(locale, options));

export function isEnglish(): boolean {
  return /^en\b/.test(languages.locale);
}

/** Turns `capture-the-flag` or `damage_dealt` into words, and translates those. */
export function titleOf(name: string): string {
  const words = name.replace(/[-_]/g, ' ');
  return t(words.charAt(0).toUpperCase() + words.slice(1));
}

export function numberOf(amount: number, decimals?: number): string {
  return numbers({ minimumFractionDigits: decimals, maximumFractionDigits: decimals }).format(amount);
}

/** Such as `+25` or `-10`. */
export function changeOf(amount: number): string {
  return numbers({ signDisplay: 'exceptZero' }).format(amount);
}

/** Such as `150 ms` or `2.5%`. */
export function measureOf(amount: number, unit: string, decimals = 0): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return numbers({ style: 'unit', unit, ...digits }).format(amount);
}

/** Such as `7:05` or `1:07:05`. */
export function clockOf(seconds: number): string {
  const whole = Math.max(Math.floor(seconds), 0);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pair = (count: number): string => numbers({ minimumIntegerDigits: 2 }).format(count);
  return `${hours > 0 ? `${numberOf(hours)}:${pair(minutes)}` : numberOf(minutes)}:${pair(whole % 60)}`;
}

/** Rounded up in the largest unit of which there are two. */
function inUnits(seconds: number): [number, Intl.RelativeTimeFormatUnit] {
  const [unit, length] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ['second', 1];
  return [Math.max(Math.ceil(seconds / length), 0), unit];
}

/** Such as `40 seconds` or `3 days`. */
export function spanOf(seconds: number): string {
  const [count, unit] = inUnits(seconds);
  return numbers({ style: 'unit', unit, unitDisplay: 'long' }).format(count);
}

/** An instant that is to come, such as `in 3 days`. */
export function whenOf(instant: number): string {
  return new Intl.RelativeTimeFormat(languages.locale).format(...inUnits(instant - Date.now() / 1000));
}

/** An instant in seconds since the Unix epoch, in the player's time zone. */
export function momentOf(instant: number): string {
  return dates(MOMENT).format(instant * 1000);
}

/** The same, with no date if it is today's. */
export function timeOf(instant: number): string {
  const isToday = new Date(instant * 1000).toDateString() === new Date().toDateString();
  return dates(isToday ? TIME : MOMENT).format(instant * 1000);
}

/** Such as `a, b and c`. */
export function listOf(things: readonly string[]): string {
  return new Intl.ListFormat(isEnglish() ? 'en-GB' : languages.locale).format(things);
}

/** Keeps a name's own direction of writing from reordering the sentence around it, as `<bdi>` does in markup. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

export function pointsOf(points: number): string {
  return tn('{count} point', '{count} points', points);
}

/** Such as `1st` or `12th`. Other languages get the bare number, and say the rest in the text around it. */
export function ordinalOf(place: number): string {
  if (!isEnglish()) return numberOf(place);
  const endings: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
  return `${place}${endings[new Intl.PluralRules('en', { type: 'ordinal' }).select(place)] ?? 'th'}`;
}

/** Such as `1st place`. */
export function rankOf(place: number): string {
  return t('{ordinal} place', { ordinal: ordinalOf(place) });
}

/** Such as `6 v 6`, or `20 players` where everyone plays alone. */
export function lineUpOf(teams: readonly number[]): string {
  const count = teams.reduce((sum, size) => sum + size, 0);
  const players = tn('{count} player', '{count} players', count);
  if (teams.length <= 1 || (teams.length > 2 && count === teams.length)) return players;
  if (teams.length > 4) return tn('{players} in {count} team', '{players} in {count} teams', teams.length, { players });
  return teams.map((size) => numberOf(size)).reduce((one, other) => t('{one} v {other}', { one, other }));
}

/** Who plays a mode, such as `6 v 6` or `Co-op for 4`. */
export function castOf({ teams, enemies }: Pick<Mode, 'teams' | 'enemies'>): string {
  const [squad = 0, ...rivals] = teams;
  return enemies > 0 && squad > 1 && rivals.length === 0 ? t('Co-op for {squad}', { squad }) : lineUpOf(teams);
}

/** Tells a mode from a game's others. Its authority is named only if an earlier mode has the same cast. */
export function noteOf(mode: Mode, modes: readonly Mode[]): string {
  const cast = castOf(mode);
  const first = modes.find((other) => castOf(other) === cast) ?? mode;
  if (first.authority === mode.authority) return cast;
  if (mode.authority === 'server') return t('{cast}, server decides', { cast });
  return mode.authority === 'quorum' ? t('{cast}, players vote', { cast }) : `${cast}, ${mode.authority}`;
}

export function tierName(tier: Tier): string {
  return t(TIERS[tier]);
}
