import type { JSX } from 'preact';

const MOST_SHOWN = 99;

/** How many things wait for the player, if any do. */
export function Count({ of: count }: { of: number }): JSX.Element | null {
  return count > 0 ? <b class="count">{count > MOST_SHOWN ? `${MOST_SHOWN}+` : count}</b> : null;
}
