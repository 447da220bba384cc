import type { JSX } from 'preact';
import { numberOf } from '../wording';

const MOST_SHOWN = 99;

/** How many things wait for the player, if any do. */
export function Count({ of: count }: { of: number }): JSX.Element | null {
  return count > 0 ? <b class="count">{count > MOST_SHOWN ? `${numberOf(MOST_SHOWN)}+` : numberOf(count)}</b> : null;
}
