import type { ComponentChildren, JSX } from 'preact';
import type { Clan } from '../../../sdk/services';
import { Link } from '../../navigation';
import { Pending, useFetched } from '../../parts/fetching';
import { Panel } from '../../parts/panel';
import { t } from '../../texts';
import { rankOf, pointsOf } from '../../wording';
import { ChatBox } from '../messages/chat-box';
import type { Visit } from '../visit';
import { ClansPage } from './directory';
import { Leave, Settings } from './leading';
import { Members } from './members';
import { Recruit, Recruits } from './recruiting';
import { factsOf, WayIn } from './summary';

/** The clan that the address names, or else the player's own, or else all of them. */
export function ClanPage(visit: Visit): JSX.Element {
  const [membership, id] = [visit.model.client.social.membership.value, visit.here.subject];
  if (!membership) return <div class="spinner alone" role="status" aria-label={t('Loading')} />;
  if (id !== undefined && id !== membership.clan?.id) return <Other {...visit} id={id} />;
  return membership.clan ? <Own {...visit} clan={membership.clan} /> : <ClansPage {...visit} />;
}

function Own({ model, account, clan }: Visit & { clan: Clan }): JSX.Element {
  const role = clan.members.find(({ player_id }) => player_id === account.player_id)?.role ?? 'member';
  return (
    <>
      <Banner clan={clan}>
        {role !== 'member' && <Recruit model={model} />}
        {role === 'leader' && <Settings model={model} clan={clan} />}
        <Leave model={model} clan={clan} role={role} />
      </Banner>
      <div class="columns clan">
        <Panel title={t('Clan chat')}><ChatBox key={clan.chat} model={model} channel={clan.chat} /></Panel>
        <div class="stack">
          <Recruits model={model} clan={clan} />
          <Members model={model} clan={clan} role={role} />
        </div>
      </div>
    </>
  );
}

function Other({ model, game: { listing: { name: game } }, id }: Visit & { id: string }): JSX.Element {
  const fetched = useFetched(() => model.client.call('GET /v1/clans/{id}', { game, id }), `${game} ${id}`);
  const clan = fetched.value;
  if (!clan) return <Pending of={fetched} />;
  return (
    <div class="stack narrow">
      <Banner clan={clan}><WayIn model={model} clan={clan} /></Banner>
      <Members model={model} clan={clan} role={null} />
    </div>
  );
}

function Banner({ clan, children }: { clan: Clan; children: ComponentChildren }): JSX.Element {
  const { name, description, rank, points } = clan;
  const standing = rank === null ? t('Not ranked yet') : `${rankOf(rank)} · ${pointsOf(points)}`;
  return (
    <div class="heading banner">
      <hgroup>
        <p class="kicker">{standing}</p>
        <h1><bdi>{name}</bdi></h1>
        <p class="note">{factsOf(clan)}</p>
      </hgroup>
      <div class="buttons">
        <Link to={{ page: 'clans' }} class="button">{t('All clans')}</Link>
        {children}
      </div>
      {description && <p class="written"><bdi>{description}</bdi></p>}
    </div>
  );
}
