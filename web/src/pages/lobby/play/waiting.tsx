import type { JSX } from 'preact';
import type { Client, QueueTicket } from '../../../sdk/services';
import { useClock } from '../../parts/clock';
import { later, t, tc, tn } from '../../texts';
import { clockOf, listOf } from '../../wording';

interface Props {
  readonly client: Client;
  readonly ticket: QueueTicket;
}

const REASONS: Record<QueueTicket['waiting_for'], string> = {
  players: later('Waiting for more players'),
  fair_teams: later('Looking for fair teams'),
  host: later('Waiting for a free server'),
};

export function Waiting({ client, ticket }: Props): JSX.Element {
  const { players, seats, rating_range, bots_in_seconds, waiting_for, regions } = ticket;
  useClock(250);
  const bots = bots_in_seconds === null ? null : Math.ceil(bots_in_seconds - client.activity.age);
  const facts = [
    tn('{part} of {count} player found', '{part} of {count} players found', seats, { part: Math.min(players, seats) }),
    waiting_for === 'fair_teams' && t('ratings within {range}', { range: rating_range }),
    bots !== null && bots > 0 && t('bots in {seconds} s', { seconds: bots }),
    client.regions.value.length > 1 && regions.length > 0 && t('searching in {regions}', { regions: listOf(regions) }),
  ];
  return (
    <section class="panel waiting" aria-label={tc('for a match', 'Search')}>
      <div class="heading">
        <h2 aria-live="polite">{t(REASONS[waiting_for])}</h2>
        <Waited client={client} ticket={ticket} />
      </div>
      <progress aria-label={t('Players found')} max={seats} value={players} />
      <p class="note">{facts.filter(Boolean).join(' · ')}</p>
    </section>
  );
}

export function Waited({ client, ticket }: Props): JSX.Element {
  useClock(250);
  return <time role="timer">{clockOf(ticket.waited_seconds + client.activity.age)}</time>;
}
