import type { JSX } from 'preact';
import type { Clan, ClanMember, Role } from '../../../sdk/services';
import type { Model } from '../../model';
import { Action, AskingAction } from '../../parts/action';
import { Panel } from '../../parts/panel';
import { later, t } from '../../texts';
import { isolated, pointsOf } from '../../wording';
import { PersonMenu } from '../friends/person-menu';
import { PersonRow } from '../friends/person-row';

/** From the lowest. */
const ROLES: readonly Role[] = ['member', 'officer', 'leader'];
const TITLES = { officer: later('Officer'), leader: later('Leader') };

interface Props {
  readonly model: Model;
  readonly clan: Clan;
  /** The reader's, if they are in it. */
  readonly role: Role | null;
}

export function Members(props: Props): JSX.Element {
  const { model, clan: { members }, role } = props;
  const online = members.filter(({ presence }) => presence !== 'offline').length;
  return (
    <Panel
      title={t('Members')}
      aside={role && <small>{t('{online} of {all} online', { online, all: members.length })}</small>}
    >
      <ul class="rows">
        {members.map((member) => {
          const { player_id: id, presence, points } = member;
          const isOwn = id === model.client.playerId.value;
          const powers = (close: () => void): JSX.Element | null => <Powers {...props} over={member} onDone={close} />;
          return (
            <PersonRow key={id} person={member} presence={presence} notes={[pointsOf(points)]} current={isOwn}>
              {member.role !== 'member' && <span class="badge">{t(TITLES[member.role])}</span>}
              {!isOwn && <PersonMenu model={model} person={member} extras={powers} />}
            </PersonRow>
          );
        })}
      </ul>
    </Panel>
  );
}

function Powers(props: Props & { over: ClanMember; onDone: () => void }): JSX.Element | null {
  const { model, clan, role, over, onDone } = props;
  if (role === null || ROLES.indexOf(role) <= ROLES.indexOf(over.role)) return null;
  const [{ social }, member] = [model.client, { id: clan.id, player_id: over.player_id }];
  const make = (to: Role) => () => {
    return social.changeClan('PUT /v1/clans/{id}/members/{player_id}', { ...member, role: to }).then(onDone);
  };
  const costOfKicking = t('They lose its chat at once. For a day they can come back only by invitation.');
  return (
    <>
      {role === 'leader' && over.role === 'member' && <Action run={make('officer')}>{t('Make officer')}</Action>}
      {role === 'leader' && over.role === 'officer' && <Action run={make('member')}>{t('Make member')}</Action>}
      {role === 'leader' && (
        <AskingAction
          question={t('Hand the clan over to {name}?', { name: isolated(over.name) })}
          details={<p class="note">{t('You become an officer. Only they can hand it back.')}</p>}
          answer={t('Hand over')}
          run={make('leader')}
        >
          {t('Hand over')}
        </AskingAction>
      )}
      <AskingAction
        class="danger"
        question={t('Remove {name} from the clan?', { name: isolated(over.name) })}
        details={<p class="note">{costOfKicking}</p>}
        answer={t('Remove')}
        run={() => social.changeClan('DELETE /v1/clans/{id}/members/{player_id}', member).then(onDone)}
      >
        {t('Kick from clan')}
      </AskingAction>
    </>
  );
}
