import type { ComponentChildren, JSX } from 'preact';
import type { Achievement, PublicProfile, Services } from '../../../sdk/services';
import { Icon } from '../../icons';
import { Link } from '../../navigation';
import { AskingAction } from '../../parts/action';
import { Pending, useFetched } from '../../parts/fetching';
import { Field } from '../../parts/form';
import { GoodsList } from '../../parts/goods';
import { Facts, Panel } from '../../parts/panel';
import { t, tc } from '../../texts';
import { momentOf, titleOf } from '../../wording';
import { PersonMenu } from '../friends/person-menu';
import { Befriend } from '../friends/relations';
import type { Visit } from '../visit';
import { History } from './history';

export function ProfilePage(visit: Visit): JSX.Element {
  const { model: { client }, game, here: { subject }, account, profile } = visit;
  if (subject !== undefined && subject !== account.player_id) return <Other {...visit} id={subject} />;
  const rename = (read: (field: string) => string): Promise<void> => {
    return client.account.take(client.call('PUT /v1/account/name', { name: read('name') }));
  };
  const field = <Field label={t('Your name')} name="name" initial={account.name} />;
  const action = (
    <AskingAction question={t('Change your name')} details={field} answer={t('Save')} run={rename}>
      {t('Rename')}
    </AskingAction>
  );
  return (
    <Record services={game.services} profile={{ ...profile, name: account.name }} action={action}>
      <History {...visit} />
    </Record>
  );
}

function Other({ model, game: { listing, services }, id }: Visit & { id: string }): JSX.Element {
  const player = useFetched(() => model.client.call('GET /v1/players/{id}', { game: listing.name, id }), id);
  const person = player.value;
  if (!person) return <Pending of={player} />;
  const actions = (
    <>
      <Befriend model={model} person={person} />
      <Link to={{ page: 'chat', subject: `direct.${id}` }} class="button">{tc('verb', 'Message')}</Link>
      <PersonMenu model={model} person={person} />
    </>
  );
  return <Record services={services} profile={person} action={actions} />;
}

interface Props {
  readonly services: Services;
  readonly profile: PublicProfile;
}

function Record(props: Props & { action?: ComponentChildren; children?: ComponentChildren }): JSX.Element {
  const { services, profile, action, children } = props;
  const { matches = 0, wins = 0, ...columns } = profile.statistics;
  const totals = [
    [t('Rating'), profile.rating],
    [t('Matches'), matches],
    [t('Wins'), wins],
    ...Object.entries(columns).map(([name, total]) => [titleOf(name), total] as const),
  ] as const;
  const { achievements } = services.progress;
  const earned = achievements.filter(({ id }) => id in profile.achievements).length;
  return (
    <>
      <div class="heading banner">
        <h1 class="name"><bdi>{profile.name}</bdi></h1>
        <div class="buttons">
          <Link to={{ page: 'replays', search: { player: profile.player_id } }} class="button">
            {t('Find replays')}
          </Link>
          {action}
        </div>
      </div>
      <Level services={services} profile={profile} />
      <Facts facts={totals} />
      <div class="columns">
        {children}
        {achievements.length > 0 && (
          <Panel
            title={t('Achievements')}
            aside={<small>{t('{part} of {whole}', { part: earned, whole: achievements.length })}</small>}
          >
            <ul class="rows">
              {achievements.map((goal) => <Feat key={goal.id} services={services} profile={profile} of={goal} />)}
            </ul>
          </Panel>
        )}
      </div>
    </>
  );
}

function Level({ services: { progress: { levels } }, profile: { level, experience } }: Props): JSX.Element | null {
  if (levels.length === 0) return null;
  const [floor, next] = [levels[level - 2]?.experience ?? 0, levels[level - 1]?.experience];
  const total = next === undefined
    ? t('{experience} experience', { experience })
    : t('{experience} of {next} experience', { experience, next });
  return (
    <Panel title={t('Level {level}', { level })} aside={<small>{total}</small>}>
      {next !== undefined && (
        <progress aria-label={t('To the next level')} max={next - floor} value={experience - floor} />
      )}
    </Panel>
  );
}

function Feat({ services, profile, of: achievement }: Props & { of: Achievement }): JSX.Element {
  const { id, name, description, statistic, goal, in_one_match, gives } = achievement;
  const earnedAt = profile.achievements[id];
  const isCounted = earnedAt === undefined && !in_one_match && goal > 1;
  return (
    <li class="feat" data-earned={earnedAt !== undefined}>
      <Icon name="medal" />
      <div class="grow">
        <strong>{t(name)}</strong>
        <small>{t(description)}</small>
        {isCounted && <progress aria-label={t(name)} max={goal} value={profile.statistics[statistic] ?? 0} />}
      </div>
      <div class="figures">
        {earnedAt === undefined ? <GoodsList services={services} goods={gives} /> : <small>{momentOf(earnedAt)}</small>}
      </div>
    </li>
  );
}
