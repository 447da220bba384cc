import type { JSX } from 'preact';
import type { Services } from '../../sdk/services';
import type { Page } from '../address';
import { Brand } from '../brand';
import { Icon } from '../icons';
import type { Model } from '../model';
import { Link } from '../navigation';
import { Count } from '../parts/count';
import { GoodsList } from '../parts/goods';
import { gameTitleOf } from '../realms';
import { t, tn } from '../texts';
import { numberOf } from '../wording';
import { pageTitleOf } from './titles';

export function Header({ model, page }: { model: Model; page: Page }): JSX.Element {
  const [games, services] = [model.games.value, model.game.value?.services];
  return (
    <header>
      <Brand />
      {games.length > 1 && (
        <nav class="games" aria-label={t('Games')}>
          {games.map(({ name }) => (
            <Link key={name} to={{ page: 'play', game: name }} current={name === model.picked.value}>
              {gameTitleOf(name)}
            </Link>
          ))}
        </nav>
      )}
      {services && <Tabs services={services} page={page} />}
      {services && model.client.playerId.value !== null && <Company model={model} page={page} />}
      {services && <Player model={model} services={services} page={page} />}
    </header>
  );
}

/** Only those that the game has something for. */
function Tabs({ services: { economy, leagues, progress }, page }: { services: Services; page: Page }): JSX.Element {
  const tabs = [
    ['play', true],
    ['hangar', economy.items.length > 0],
    ['shop', economy.offers.length > 0],
    ['league', leagues !== null || progress.boards.length > 0],
    ['rooms', true],
    ['replays', true],
  ] as const;
  return (
    <nav class="tabs" aria-label={t('Pages')}>
      {tabs.filter(([, isShown]) => isShown).map(([tab]) => (
        <Link key={tab} to={{ page: tab }} current={tab === page}>
          <Icon name={tab === 'play' ? 'battle' : tab} />
          {pageTitleOf(tab)}
        </Link>
      ))}
    </nav>
  );
}

/** Each with the number of things there that wait for the player. */
function Company({ model, page }: { model: Model; page: Page }): JSX.Element {
  const { membership, chat, friends, inbox } = model.client.social;
  const tabs = [
    ['clan', membership.value?.clan?.applicants.length ?? membership.value?.invitations.length],
    ['chat', chat.unread.value],
    ['friends', friends.value?.incoming.length],
    ['inbox', inbox.value?.waiting],
  ] as const;
  return (
    <nav class="company" aria-label={t('Company')}>
      {tabs.map(([tab, count = 0]) => (
        <Link
          key={tab}
          to={{ page: tab }}
          label={labelOf(tab, count)}
          current={tab === (page === 'clans' ? 'clan' : page)}
        >
          <Icon name={tab} />
          <span>{pageTitleOf(tab)}</span>
          <Count of={count} />
        </Link>
      ))}
    </nav>
  );
}

function labelOf(tab: Page, count: number): string {
  const page = pageTitleOf(tab);
  if (count === 0) return page;
  return tab === 'chat'
    ? tn('{page}, {count} unread', '{page}, {count} unread', count, { page })
    : tn('{page}, {count} waiting', '{page}, {count} waiting', count, { page });
}

function Player({ model, services, page }: { model: Model; services: Services; page: Page }): JSX.Element | null {
  const [account, profile] = [model.client.account.value, model.client.profile.value];
  if (!account || !profile) return null;
  const wallet = Object.fromEntries(services.economy.currencies.map(({ id }) => [id, profile.wallet[id] ?? 0]));
  return (
    <nav class="player" aria-label={t('You')}>
      {services.economy.currencies.length > 0 && (
        <Link to={{ page: 'wallet' }} class="purse" current={page === 'wallet'}>
          <span class="unseen">{t('Wallet')}: </span>
          <GoodsList services={services} goods={wallet} />
        </Link>
      )}
      <Link to={{ page: 'profile' }} current={page === 'profile'}>
        <span class="unseen">{t('Profile')}: </span>
        {services.progress.levels.length > 0 && <span class="level" title={t('Level')}>{numberOf(profile.level)}</span>}
        <bdi>{account.name}</bdi>
      </Link>
      <Link to={{ page: 'settings' }} label={t('Settings')} current={page === 'settings'}>
        <Icon name="settings" />
      </Link>
    </nav>
  );
}
