import type { JSX } from 'preact';
import type { League, Standing } from '../../../sdk/services';
import { Choice } from '../../choice';
import { replace } from '../../navigation';
import { PagedList, useFetched, usePaged } from '../../parts/fetching';
import { Panel } from '../../parts/panel';
import { PersonLink } from '../../parts/person';
import { t } from '../../texts';
import { numberOf } from '../../wording';
import type { Visit } from '../visit';

interface Board {
  readonly name: string;
  readonly board: string;
  readonly season?: number;
}

export function Leaderboards(props: Visit & { league: League | null }): JSX.Element | null {
  const { game: { services }, here, league } = props;
  const boards = new Map<string, Board>();
  if (league) boards.set('league', { name: t('Season'), board: 'league' });
  if (league?.last_season) {
    boards.set('last-season', { name: t('Last season'), board: 'league', season: league.last_season.season });
  }
  for (const { id, name } of services.progress.boards) boards.set(id, { name: t(name), board: id });
  const [id, board] = [...boards].find(([key]) => key === here.subject) ?? [...boards][0] ?? [];
  if (id === undefined || !board) return null;
  return (
    <Panel title={t('Leaderboard')}>
      {boards.size > 1 && (
        <Choice
          label={t('Board')}
          options={[...boards.keys()]}
          chosen={id}
          nameOf={(key) => boards.get(key)?.name ?? key}
          onChoose={(subject) => replace({ page: 'league', subject })}
        />
      )}
      <Ranking {...props} of={board} />
    </Panel>
  );
}

function Ranking({ model: { client }, game, account, of: { board, season } }: Visit & { of: Board }): JSX.Element {
  const request = { game: game.listing.name, board, season };
  const watched = [JSON.stringify(request), client.revisionOf('profile')] as const;
  const top = usePaged((paging) => client.call('GET /v1/leaderboards/{board}', { ...request, ...paging }), ...watched);
  const near = useFetched(() => client.call('GET /v1/leaderboards/{board}/neighbours', request), ...watched).value;
  const isOwn = ({ player_id }: Standing): boolean => player_id === account.player_id;
  const row = (entry: Standing): JSX.Element => (
    <li key={entry.player_id} aria-current={isOwn(entry)}>
      <span class="rank">{numberOf(entry.rank)}</span>
      <PersonLink person={entry} />
      <b>{numberOf(entry.score)}</b>
    </li>
  );
  return (
    <>
      {near?.rank && top.value && !top.value.entries.some(isOwn) && (
        <>
          <h3 class="caption">{t('Around you')}</h3>
          <ul class="rows">{near.entries.map(row)}</ul>
          <h3 class="caption">{t('From the top')}</h3>
        </>
      )}
      <PagedList of={top} empty={t('Nobody is on this board yet.')}>{top.value?.entries.map(row)}</PagedList>
    </>
  );
}
