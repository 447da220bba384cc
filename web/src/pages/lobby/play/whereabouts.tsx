import type { JSX } from 'preact';
import type { Page } from '../../address';
import type { Model } from '../../model';
import { Link } from '../../navigation';
import { Action, AskingAction } from '../../parts/action';
import { marked } from '../../parts/marked';
import { t, tc } from '../../texts';
import { LeavingNote } from './penalty';
import { Waited } from './waiting';

/** Reminds the player of a seat, a search or a room that the page does not show. */
export function Whereabouts({ model, page }: { model: Model; page: Page }): JSX.Element | null {
  const { client, play } = model;
  const [seat, ticket, room] = [play.offer.value, client.activity.value?.ticket, client.activity.value?.room];
  if (seat) {
    return (
      <section class="strip" aria-label={t('Your match')}>
        <p role="status">{t('You have a match in progress. Playing it here takes it from any other tab or device.')}</p>
        <button type="button" class="button primary" onClick={() => play.accept(seat)}>{t('Play here')}</button>
        <AskingAction
          class="danger"
          question={t('Leave the match for good?')}
          details={<LeavingNote model={model} />}
          answer={t('Leave')}
          run={() => Promise.resolve().then(() => play.forfeit())}
        >
          {t('Leave match')}
        </AskingAction>
      </section>
    );
  }
  if (ticket && page !== 'play') {
    return (
      <section class="strip" aria-label={tc('for a match', 'Search')}>
        <p>{t('Finding a match')} <Waited client={client} ticket={ticket} /></p>
        <Action run={() => client.cancel()}>{t('Cancel')}</Action>
      </section>
    );
  }
  if (!room || page === 'rooms') return null;
  return (
    <section class="strip" aria-label={t('Your room')}>
      <p>{marked(t('You are in the room {room}.'), { room: <bdi>{room.name}</bdi> })}</p>
      <Link to={{ page: 'rooms', game: room.game }} class="button">{t('Show')}</Link>
    </section>
  );
}
