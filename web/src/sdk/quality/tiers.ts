/** What a device may use, and the steps down from there. */
import type { QualityLimit } from '../services/types';
import type { Quality, Tier } from '../view';

/** From the lowest. */
export const TIERS: readonly Tier[] = ['uld', 'ld', 'hd'];
export const CAPS: readonly number[] = [30, 60];

/** Until the server has said. */
export const SAFE_LIMIT: QualityLimit = { tier: 'uld', fps: 30, off: [] };

/** In the order in which they are taken away. */
const BLOCKS = ['shadows', 'antialiasing', 'effects'] as const;
const RESOLUTIONS = [0.75, 0.5];

export function tiersUpTo(highest: Tier): Tier[] {
  return TIERS.slice(0, TIERS.indexOf(highest) + 1);
}

/** What a player wants, as far as the limit allows. One who has not said gets the limit. */
export function within(limit: QualityLimit, wanted: { readonly tier?: Tier; readonly fps?: number }): QualityLimit {
  const tier = tiersUpTo(limit.tier).find((allowed) => allowed === wanted.tier) ?? limit.tier;
  return { tier, fps: Math.min(wanted.fps ?? limit.fps, limit.fps), off: limit.off };
}

/** A tier's whole quality, before any step down. The lowest has no shadows and no anti-aliasing. */
export function qualityOf({ tier, off }: Pick<QualityLimit, 'tier' | 'off'>): Quality {
  return {
    shadows: tier !== 'uld' && !off.includes('shadows'),
    antialiasing: tier !== 'uld' && !off.includes('antialiasing'),
    effects: !off.includes('effects'),
    resolution: 1,
    tier,
    off,
  };
}

/** That quality, and then each with one thing less. */
export function ladderFrom(top: Quality): Quality[] {
  const steps = [
    ...BLOCKS.filter((block) => top[block]).map((block) => ({ [block]: false })),
    ...RESOLUTIONS.map((resolution) => ({ resolution })),
  ];
  let quality = top;
  return [top, ...steps.map((step) => (quality = { ...quality, ...step }))];
}
