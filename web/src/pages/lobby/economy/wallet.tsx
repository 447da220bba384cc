import type { JSX } from 'preact';
import type { LedgerEntry, Services } from '../../../sdk/services';
import { PagedList, usePaged } from '../../parts/fetching';
import { GoodsList } from '../../parts/goods';
import { Facts, Panel } from '../../parts/panel';
import { momentOf, titleOf } from '../../wording';
import type { Visit } from '../visit';

const REASONS: Record<string, string> = {
  starter: 'Welcome gift',
  level: 'New level',
  season: 'Season’s reward',
  inbox: 'Claimed from the inbox',
};

export function Wallet({ model: { client }, game: { listing, services }, profile }: Visit): JSX.Element {
  const game = listing.name;
  const ledger = usePaged(
    (paging) => client.call('GET /v1/ledger', { game, ...paging }),
    game,
    client.revisionOf('profile'),
  );
  return (
    <div class="stack narrow">
      <h1>Wallet</h1>
      <Facts facts={services.economy.currencies.map(({ id, name }) => [name, profile.wallet[id] ?? 0])} />
      <Panel title="Ledger">
        <PagedList of={ledger} empty="Nothing has come in or gone out yet.">
          {ledger.value?.entries.map((entry, index) => (
            <li key={index}>
              <div class="grow">
                <strong>{causeOf(services, entry)}</strong>
                <small>{momentOf(entry.at)}</small>
              </div>
              <div class="figures" data-gain={entry.amount > 0}>
                <GoodsList services={services} goods={{ [entry.currency]: entry.amount }} signed />
                <small>Balance {entry.balance.toLocaleString()}</small>
              </div>
            </li>
          ))}
        </PagedList>
      </Panel>
    </div>
  );
}

function causeOf({ economy, progress, leagues }: Services, { reason, reference }: LedgerEntry): string {
  if (reason === 'studio') return titleOf(reference);
  const named: Record<string, readonly { id: string; name: string }[] | undefined> = {
    purchase: economy.offers,
    upgrade: economy.items,
    achievement: progress.achievements,
    promotion: leagues?.tiers,
  };
  const name = named[reason]?.find(({ id }) => id === reference)?.name;
  return `${REASONS[reason] ?? titleOf(reason)}${name ? `: ${name}` : ''}`;
}
