import type { JSX } from 'preact';
import { Icon } from '../../icons';
import { Link } from '../../navigation';
import { PagedList, usePaged } from '../../parts/fetching';
import { Panel } from '../../parts/panel';
import { Earnings } from '../../rewards';
import { later, t } from '../../texts';
import { momentOf, titleOf } from '../../wording';
import type { Visit } from '../visit';

const RESULTS = { win: later('Victory'), loss: later('Defeat'), draw: later('Draw'), void: later('No result') };

export function History({ model: { client }, game: { listing: { name: game }, services } }: Visit): JSX.Element {
  const history = usePaged(
    (paging) => client.call('GET /v1/history', { game, ...paging }),
    game,
    client.revisionOf('history'),
  );
  return (
    <Panel title={t('Matches')}>
      <PagedList of={history} empty={t('Your matches will show up here.')}>
        {history.value?.matches.map((record) => {
          const { id, mode, queue, result, ended_at } = record;
          return (
            <li key={id}>
              <div class="grow">
                <strong data-result={result}>{t(RESULTS[result])}</strong>
                <small>{[titleOf(mode), ...(queue ? [] : [t('Private room')]), momentOf(ended_at)].join(' · ')}</small>
                <p class="amounts"><Earnings record={record} services={services} /></p>
              </div>
              <Link to={{ page: 'replay', id, cue: {} }} class="button icon" label={t('Watch the replay')}>
                <Icon name="play" />
              </Link>
            </li>
          );
        })}
      </PagedList>
    </Panel>
  );
}
