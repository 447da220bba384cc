import type { JSX } from 'preact';
import type { Page } from '../../address';
import type { Model } from '../../model';
import { Link } from '../../navigation';
import { Action, AskingAction } from '../../parts/action';
import { LeavingNote } from './penalty';
import { Waited } from './waiting';

/** Reminds the player of a seat, a search or a room that the page does not show. */
export function Whereabouts({ model, page }: { model: Model; page: Page }): JSX.Element | null {
  const { client, play } = model;
  const [seat, ticket, room] = [play.offer.value, client.activity.value?.ticket, client.activity.value?.room];
  if (seat) {
    return (
      <section class="strip" aria-label="Your match">
        <p role="status">You have a match in progress. Playing it here takes it from any other tab or device.</p>
        <button type="button" class="button primary" onClick={() => play.accept(seat)}>Play here</button>
        <AskingAction
          class="danger"
          question="Leave the match for good?"
          details={<LeavingNote model={model} />}
          answer="Leave"
          run={() => Promise.resolve().then(() => play.forfeit())}
        >
          Leave match
        </AskingAction>
      </section>
    );
  }
  if (ticket && page !== 'play') {
    return (
      <section class="strip" aria-label="Search">
        <p>Finding a match <Waited client={client} ticket={ticket} /></p>
        <Action run={() => client.cancel()}>Cancel</Action>
      </section>
    );
  }
  if (!room || page === 'rooms') return null;
  return (
    <section class="strip" aria-label="Your room">
      <p>You are in the room <bdi>{room.name}</bdi>.</p>
      <Link to={{ page: 'rooms', game: room.game }} class="button">Show</Link>
    </section>
  );
}
