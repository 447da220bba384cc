/** What the HUD has to say about the recent events, and for how long. */
import type { Texts } from 'matchlock/view';
import type { Battle, Capture, Hit, Kill, Side } from '../battle/battle';
import type { Wave } from '../battle/mission';
import { ease } from '../maths/curves';
import { anglesOf, offset } from '../maths/vector';
import type { Point } from '../maths/vector';

const FEED_SECONDS = 7;
const FEED_LINES = 5;
const NOTICE_SECONDS = 2.6;
export const WARNING_SECONDS = 1.4;
export const NUMBER_SECONDS = 1.1;
/** Hits on one mech that are closer together than this add up to one number. */
const VOLLEY_GAP = 0.45;

export interface FeedLine {
  readonly kill: Kill;
  readonly opacity: number;
}

export interface Notice {
  readonly text: string;
  readonly side: Side;
  readonly opacity: number;
}

export interface Threat {
  readonly age: number;
  /** Clockwise from straight ahead. */
  readonly bearing: number;
}

/** Minutes and seconds, rounded up, so that 0:00 shows only at the end. */
export function clockText(seconds: number): string {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${String(Math.floor(whole / 60))}:${String(whole % 60).padStart(2, '0')}`;
}

export function metresText(metres: number, { t }: Texts): string {
  return t('{metres} m', { metres: Math.round(metres) });
}

/** The latest kills, newest first. */
export function killFeed(kills: readonly Kill[]): FeedLine[] {
  return kills
    .filter(({ age }) => age < FEED_SECONDS)
    .slice(-FEED_LINES)
    .map((kill) => ({ kill, opacity: ease(FEED_SECONDS, FEED_SECONDS - 1, kill.age) }))
    .reverse();
}

/** The viewer's recent hits, each volley summed into its last hit. */
export function damageNumbers(hits: readonly Hit[]): Hit[] {
  const volleys: Hit[] = [];
  for (const hit of hits.filter(({ attacker }) => attacker.own)) {
    const continued = ({ victim, age }: Hit): boolean => victim.seat === hit.victim.seat && age - hit.age < VOLLEY_GAP;
    const index = volleys.findIndex(continued);
    const [earlier] = index < 0 ? [] : volleys.splice(index, 1);
    volleys.push({ ...hit, damage: hit.damage + (earlier?.damage ?? 0) });
  }
  return volleys.filter(({ age }) => age < NUMBER_SECONDS);
}

/** How far to the right of a yaw a place lies, from -π to π. */
export function bearingTo(place: Point, from: Point, yaw: number): number {
  const turn = yaw - anglesOf(offset(from, place)).yaw;
  return Math.atan2(Math.sin(turn), Math.cos(turn));
}

/** The way to each recent attacker: to their mech if it is in the frame, or else the way that the shot came. */
export function threats({ own, hits, units }: Battle, yaw: number): Threat[] {
  if (!own) return [];
  const taken = hits.filter(({ victim, age }) => victim.own && age < WARNING_SECONDS);
  const newest = new Map(taken.map((hit) => [hit.attacker.seat, hit]));
  return [...newest].map(([seat, { age, bearing }]) => {
    const attacker = units.find(({ pilot }) => pilot.seat === seat);
    return { age, bearing: attacker ? bearingTo(attacker.position, own.position, yaw) : yaw - bearing };
  });
}

export function waveText({ number, count: total, left, beacon, age }: Wave, { t, tn }: Texts): string {
  const values = { number, total, beacon, seconds: Math.ceil(-age) };
  if (age < 0) return t('Wave {number} of {total} in {seconds} s · defend {beacon}', values);
  return tn('Wave {number} of {total} · {count} left', 'Wave {number} of {total} · {count} left', left, values);
}

type News = Pick<Notice, 'side' | 'text'> & { readonly age: number };

function waveNews({ number, count, beacon, age, sinceLull }: Wave, { t }: Texts): News[] {
  if (age >= 0) {
    const text = number === count
      ? t('The last wave attacks beacon {beacon}', { beacon })
      : t('Wave {number} attacks beacon {beacon}', { number, beacon });
    return [{ age, side: 'foe', text }];
  }
  if (number === 1) return [];
  return [{ age: sinceLull, side: 'friend', text: t('Wave {number} destroyed', { number: number - 1 }) }];
}

function captureText({ side, beacon }: Capture, neutral: boolean, { t }: Texts): string {
  if (neutral) return t(side === 'friend' ? 'Blue took beacon {beacon}' : 'Red took beacon {beacon}', { beacon });
  return t(side === 'friend' ? 'Beacon {beacon} captured' : 'Enemy took beacon {beacon}', { beacon });
}

/** The newest thing that deserves the middle of the screen. */
export function notice({ kills, captures, wave, pilot }: Battle, texts: Texts): Notice | null {
  const { t } = texts;
  const [newest] = [
    ...(wave ? waveNews(wave, texts) : []),
    ...kills
      .filter(({ killer, victim }) => killer.own && !victim.own)
      .map(({ age, victim: { name } }): News => ({ age, side: 'friend', text: t('Destroyed {name}', { name }) })),
    ...captures.map((capture) => ({ ...capture, text: captureText(capture, pilot === null, texts) })),
  ].sort((first, second) => first.age - second.age);
  if (!newest || newest.age >= NOTICE_SECONDS) return null;
  return { text: newest.text, side: newest.side, opacity: ease(NOTICE_SECONDS, NOTICE_SECONDS - 0.5, newest.age) };
}
