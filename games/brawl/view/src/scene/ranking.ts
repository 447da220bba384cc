import type { Rules } from '../content';
import { clamp } from '../maths';
import type { BrawlFrame } from './scene';

export interface Rank {
  readonly seat: number;
  readonly name: string;
  /** From 1. It is final for one who is out. */
  readonly place: number;
  readonly standing: boolean;
  readonly xp: number;
  readonly kills: number;
  readonly level: number;
  /** How far it is to the next level, from 0 to 1. */
  readonly growth: number;
}

/** Those who stand, the best fed first, then the fallen, the latest first. */
export function rankingOf({ world, roster }: BrawlFrame, { levels }: Rules): Rank[] {
  const players = world.players.toSorted((a, b) => a.place - b.place || b.xp - a.xp || a.seat - b.seat);
  return players.map(({ seat, xp, kills, place }, index) => {
    const level = levels.findLastIndex((grade) => grade.xp <= xp) + 1;
    const [from, to] = [levels[level - 1]?.xp ?? 0, levels[level]?.xp];
    const growth = to === undefined ? 1 : clamp((xp - from) / (to - from));
    const name = roster[seat]?.name ?? '';
    return { seat, name, place: place || index + 1, standing: place <= 1, xp, kills, level, growth };
  });
}

/** The first few, of whom the last gives way to this seat if it is further down. */
export function shortlistOf(ranking: readonly Rank[], seat: number | null, length: number): Rank[] {
  const below = ranking.slice(length).find((rank) => rank.seat === seat);
  return below ? [...ranking.slice(0, length - 1), below] : ranking.slice(0, length);
}
