import type { JSX } from 'preact';
import type { League, Leagues, Services } from '../../../sdk/services';
import { Link } from '../../navigation';
import { Pending, useFetched } from '../../parts/fetching';
import { GoodsList } from '../../parts/goods';
import { marked } from '../../parts/marked';
import { Panel } from '../../parts/panel';
import { t, tn } from '../../texts';
import { momentOf, rankOf, pointsOf, whenOf } from '../../wording';
import type { Visit } from '../visit';
import { Leaderboards } from './leaderboards';

export function LeaguePage(visit: Visit): JSX.Element {
  const { leagues } = visit.game.services;
  return (
    <>
      <h1>{leagues ? t('League') : t('Leaderboards')}</h1>
      {leagues ? <Season {...visit} leagues={leagues} /> : <Leaderboards {...visit} league={null} />}
    </>
  );
}

function Season(props: Visit & { leagues: Leagues }): JSX.Element {
  const { model: { client }, game: { listing: { name: game }, services } } = props;
  const fetched = useFetched(() => client.call('GET /v1/league', { game }), game, client.revisionOf('profile'));
  const league = fetched.value;
  if (!league) return <Pending of={fetched} />;
  const standing = { league, services, leagues: props.leagues };
  return (
    <div class="columns">
      <div class="stack">
        <Progress {...standing} />
        <LastSeason {...standing} />
        <Tiers {...standing} />
      </div>
      <Leaderboards {...props} league={league} />
    </div>
  );
}

interface Props {
  readonly league: League;
  readonly leagues: Leagues;
  readonly services: Services;
}

function Progress({ league: { season, ends_at, points, tier: id, rank }, leagues: { tiers } }: Props): JSX.Element {
  const index = tiers.findIndex((tier) => tier.id === id);
  const [tier, next] = [tiers[index], tiers[index + 1]];
  const floor = tier?.points ?? 0;
  const end = <small title={momentOf(ends_at)}>{t('Ends {when}', { when: whenOf(ends_at) })}</small>;
  return (
    <Panel title={t('Season {season}', { season })} aside={end}>
      <div class="standing">
        <Emblem height={index / Math.max(tiers.length - 1, 1)} />
        <div class="grow">
          <strong>{t(tier?.name ?? id)}</strong>
          <p>{pointsOf(points)} · {rank === null ? t('Not ranked yet') : rankOf(rank)}</p>
        </div>
      </div>
      {next && (
        <progress
          aria-label={t('Towards {tier}', { tier: t(next.name) })}
          max={next.points - floor}
          value={points - floor}
        />
      )}
      {next && (
        <p class="note">
          {tn('{count} point to {tier}', '{count} points to {tier}', next.points - points, { tier: t(next.name) })}
        </p>
      )}
    </Panel>
  );
}

function LastSeason({ league: { last_season: last }, leagues, services }: Props): JSX.Element | null {
  if (!last) return null;
  const tier = t(leagues.tiers.find(({ id }) => id === last.tier)?.name ?? last.tier);
  const inbox = <Link to={{ page: 'inbox' }}>{t('your inbox')}</Link>;
  return (
    <Panel title={t('Last season')}>
      <p>{`${tier} · ${pointsOf(last.points)} · ${rankOf(last.rank)}`}</p>
      <p class="amounts"><GoodsList services={services} goods={last.rewards} /></p>
      {Object.keys(last.rewards).length > 0 && (
        <p class="note">{marked(t('These were sent to {inbox}, to be claimed there.'), { inbox })}</p>
      )}
    </Panel>
  );
}

function Tiers({ league, leagues: { tiers, places }, services }: Props): JSX.Element {
  return (
    <Panel title={t('Tiers')} aside={<small>{t('Sent to your inbox when the season ends')}</small>}>
      <ul class="rows">
        {tiers.map(({ id, name, points, season, promotion }, index) => (
          <li key={id} aria-current={id === league.tier}>
            <Emblem height={index / Math.max(tiers.length - 1, 1)} />
            <div class="grow">
              <strong>{t(name)}</strong>
              <small>
                {pointsOf(points)}
                {Object.keys(promotion).length > 0 && marked(` · ${t('promotion pays {goods}')}`, {
                  goods: <GoodsList services={services} goods={promotion} />,
                })}
              </small>
            </div>
            <div class="figures"><GoodsList services={services} goods={season} /></div>
          </li>
        ))}
        {places.map(({ top, gives }) => (
          <li key={top}>
            <span class="grow">{top === 1 ? t('First place') : t('Top {places}', { places: top })}</span>
            <div class="figures"><GoodsList services={services} goods={gives} signed /></div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

const METALS = ['#8793a3', '#d08a52', '#c9d6e4', '#58b0ff', '#ffc23d'];

/** `height` runs from 0 for the lowest tier to 1 for the highest. */
function Emblem({ height }: { height: number }): JSX.Element {
  const grade = Math.round(height * (METALS.length - 1));
  const chevrons = Array.from({ length: grade + 1 }, (_, row) => `M12 ${23 - grade * 2 + row * 4.5}l8-5 8 5`);
  return (
    <svg class="emblem" viewBox="0 0 40 44" aria-hidden="true" style={{ color: METALS[grade] }}>
      <path d="M20 2l17 6v16c0 8-8 14-17 18C11 38 3 32 3 24V8z" />
      <path d={chevrons.join('')} />
    </svg>
  );
}
