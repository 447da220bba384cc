import type { JSX } from 'preact';
import type { Game, ReplaySummary } from '../../sdk/services';
import type { Search } from '../address';
import { Icon } from '../icons';
import type { Model } from '../model';
import { go, Link } from '../navigation';
import { Action } from '../parts/action';
import { useClock } from '../parts/clock';
import { PagedList, usePaged } from '../parts/fetching';
import { marked } from '../parts/marked';
import { t, tc, tn } from '../texts';
import { clockOf, momentOf, spanOf, titleOf } from '../wording';
import { requestOf } from './search';
import { SearchForm } from './search-form';

/** Milliseconds. */
const REFRESH_PERIOD = 5000;
const NAMES_SHOWN = 3;

/** The catalogue of a game's replays, and the way to open a file. */
export function Library({ model, game, search }: { model: Model; game: Game; search: Search }): JSX.Element {
  const request = { game: game.name, ...requestOf(search) };
  const shelf = usePaged(
    (paging) => model.client.call('GET /v1/replays', { ...request, ...paging }),
    JSON.stringify(request),
    useClock(REFRESH_PERIOD),
  );
  const replays = shelf.value?.replays;
  const empty = Object.keys(search).length > 0 ? t('No replay fits this search.') : t('Every match shows up here.');
  return (
    <div class="stack narrow library" data-screen="replays">
      <div class="heading">
        <h1>{t('Replays')}</h1>
        <FilePicker />
      </div>
      <SearchForm model={model} game={game} search={search} found={replays ?? []} />
      <div class="panel">
        <PagedList of={shelf} empty={empty}>
          {replays?.map((summary) => <Entry key={summary.id} model={model} summary={summary} onPin={shelf.again} />)}
        </PagedList>
      </div>
    </div>
  );
}

function FilePicker(): JSX.Element {
  const open = ({ files }: HTMLInputElement): void => {
    if (files?.[0]) go({ page: 'file', file: files[0] });
  };
  return (
    <label class="picker">
      <input type="file" onChange={(event) => open(event.currentTarget)} />
      <span class="button">{t('Open a file')}</span>
      <small>{t('or drop one here')}</small>
    </label>
  );
}

interface EntryProps {
  readonly model: Model;
  readonly summary: ReplaySummary;
  readonly onPin: () => void;
}

function Entry({ model: { client }, summary, onPin }: EntryProps): JSX.Element {
  const { id, game, mode, map, live, players, seats, highlights, outcome, pinned, expires_at } = summary;
  const own = players.find(({ player_id }) => player_id === client.playerId.value);
  const names = players.slice(0, NAMES_SHOWN).flatMap(({ name }, index) => {
    return [index > 0 && tc('between names', ', '), <bdi key={index}>{name}</bdi>];
  });
  const more = players.length - NAMES_SHOWN;
  const span = expires_at === null ? null : spanOf(expires_at - Date.now() / 1000);
  const facts = [
    momentOf(summary.started_at),
    map !== null && titleOf(map),
    seats > players.length && tn('{count} bot', '{count} bots', seats - players.length),
    highlights > 0 && tn('{count} highlight', '{count} highlights', highlights),
    summary.private && t('private'),
    !live && !outcome && t('unfinished'),
    !live && (span === null ? t('pinned') : t('kept for {span}', { span })),
  ];
  const pin = (): Promise<void> => client.call(`${pinned ? 'DELETE' : 'PUT'} /v1/replays/{id}/pin`, { id }).then(onPin);
  return (
    <li data-pinned={pinned}>
      <Link to={{ page: 'replay', id, cue: { seat: own?.seat, ...(live && { time: 'live' }) } }} class="grow">
        <span class="heading">
          <strong>{`${titleOf(game)} · ${titleOf(mode)}`}</strong>
          {live ? <span class="live">{t('Live')}</span> : <time>{clockOf(summary.seconds)}</time>}
        </span>
        <span>
          {more > 0 ? marked(tn('{names} and {count} more', '{names} and {count} more', more), { names }) : names}
        </span>
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </Link>
      {own && !live && (
        <Action class="icon" label={pinned ? t('Unpin') : t('Pin')} run={pin}><Icon name="pin" /></Action>
      )}
    </li>
  );
}
