import type { JSX } from 'preact';
import type { Model } from '../../model';
import { countOf, spanOf } from '../../wording';

/** What leaving the player's match early would cost, where its queue has a penalty. */
export function LeavingNote({ model: { play, game } }: { model: Model }): JSX.Element | null {
  const seat = play.seat.value ?? play.offer.value;
  const queues = game.value?.listing.name === seat?.game ? game.value?.services.matchmaking.queues : [];
  const penalty = queues?.find(({ id }) => id === seat?.queue)?.leaving;
  if (!penalty) return null;
  const costs = [
    'a loss with no reward',
    Object.keys(penalty.fine).length > 0 && 'a fine',
    penalty.points < 0 && countOf(-penalty.points, 'league point'),
    penalty.bar > 0 && `${spanOf(penalty.bar)} out of the queues`,
  ].filter((cost) => cost !== false);
  return <p class="note">Leaving early has a penalty: {new Intl.ListFormat('en-GB').format(costs)}.</p>;
}
