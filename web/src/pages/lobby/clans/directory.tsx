/** All the clans: the ways into one, and their ranking. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ClanSummary } from '../../../sdk/services';
import { Choice } from '../../choice';
import type { Model } from '../../model';
import { go, Link } from '../../navigation';
import { AskingAction } from '../../parts/action';
import { PagedList, usePaged } from '../../parts/fetching';
import { Field, Form } from '../../parts/form';
import { Panel } from '../../parts/panel';
import { later, t, tc } from '../../texts';
import { numberOf } from '../../wording';
import type { Visit } from '../visit';
import { CharterFields, charterOf } from './charter';
import { ClanLink, ClanRow, WayIn } from './summary';

const FILTERS = { all: later('All clans'), joinable: later('With a free place') };

export function ClansPage(visit: Visit): JSX.Element {
  const { model } = visit;
  const { clan, invitations = [], applications = [] } = model.client.social.membership.value ?? {};
  return (
    <>
      <div class="heading">
        <hgroup>
          <h1>{t('Clans')}</h1>
          <p class="note">{t('A clan has its own chat, and climbs the ranking with its members’ matches.')}</p>
        </hgroup>
        {clan ? <Link to={{ page: 'clan' }} class="button">{t('Your clan')}</Link> : <Found {...visit} />}
      </div>
      <div class="columns">
        <div class="stack">
          <Prospects model={model} title={t('Invitations')} clans={invitations} />
          <Prospects model={model} title={t('Your applications')} clans={applications} />
          <Search {...visit} />
        </div>
        <Ranking {...visit} />
      </div>
    </>
  );
}

function Found({ model: { client }, game }: Visit): JSX.Element {
  const found = async (read: (field: string) => string): Promise<void> => {
    await client.call('POST /v1/clans', { game: game.listing.name, ...charterOf(read) });
    await client.social.membership.refresh();
    go({ page: 'clan' });
  };
  return (
    <AskingAction
      class="primary"
      question={t('Found a clan')}
      details={<CharterFields />}
      answer={tc('a clan', 'Found')}
      run={found}
    >
      {t('Found a clan')}
    </AskingAction>
  );
}

function Prospects(props: { model: Model; title: string; clans: readonly ClanSummary[] }): JSX.Element | null {
  const { model, title, clans } = props;
  if (clans.length === 0) return null;
  return (
    <Panel title={title}>
      <ul class="rows">
        {clans.map((clan) => <ClanRow key={clan.id} clan={clan}><WayIn model={model} clan={clan} /></ClanRow>)}
      </ul>
    </Panel>
  );
}

function Search({ model }: Visit): JSX.Element {
  const { client } = model;
  const [search, setSearch] = useState({ name: '', count: 0 });
  const [filter, setFilter] = useState<keyof typeof FILTERS>('all');
  const request = { name: search.name || undefined, joinable: filter === 'joinable' || undefined };
  const found = usePaged(
    (paging) => client.call('GET /v1/clans', { ...request, ...paging }),
    JSON.stringify(request),
    search.count,
  );
  const find = (read: (field: string) => string): Promise<void> => {
    setSearch({ name: read('name').trim(), count: search.count + 1 });
    return Promise.resolve();
  };
  const isNarrowed = search.name !== '' || filter !== 'all';
  return (
    <Panel title={t('Find a clan')}>
      <Form inline action={t('Search')} run={find}>
        <Field label={t('Part of its name')} name="name" kind="line" optional />
      </Form>
      <Choice
        label={t('Show')}
        options={['all', 'joinable'] as const}
        chosen={filter}
        nameOf={(option) => t(FILTERS[option])}
        onChoose={setFilter}
      />
      <PagedList of={found} empty={isNarrowed ? t('No clan fits this search.') : t('There are no clans yet.')}>
        {found.value?.clans.map((clan) => (
          <ClanRow key={clan.id} clan={clan}><WayIn model={model} clan={clan} /></ClanRow>
        ))}
      </PagedList>
    </Panel>
  );
}

function Ranking({ model: { client }, game: { listing: { name: game }, services } }: Visit): JSX.Element {
  const own = client.social.membership.value?.clan;
  const ranking = usePaged((paging) => client.call('GET /v1/clan-ranking', { game, ...paging }), game, own?.points);
  const { win, draw, loss } = services.social.clan_points;
  return (
    <Panel
      title={t('Ranking')}
      aside={<small>{t('Points: win {win}, draw {draw}, loss {loss}', { win, draw, loss })}</small>}
    >
      <PagedList of={ranking} empty={t('A clan is ranked once its members have won it points.')}>
        {ranking.value?.entries.map((entry) => (
          <li key={entry.id} aria-current={entry.id === own?.id}>
            <span class="rank">{numberOf(entry.rank)}</span>
            <ClanLink clan={entry} />
            <b>{numberOf(entry.points)}</b>
          </li>
        ))}
      </PagedList>
    </Panel>
  );
}
