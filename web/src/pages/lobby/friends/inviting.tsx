/** Invitations to the player's party and clan. Each shows only where it can be sent. */
import type { JSX } from 'preact';
import { Action } from '../../parts/action';
import { t } from '../../texts';
import { isolated } from '../../wording';
import { isAmong, relationOf } from './relations';
import type { Props } from './relations';

export function InviteToParty({ model, person, onDone }: Props): JSX.Element | null {
  const { client } = model;
  const [party, relation] = [client.activity.value?.party, relationOf(model, person)];
  const isClanMate = isAmong(client.social.membership.value?.clan?.members, person);
  const canBeAsked = relation === 'friends' || (isClanMate && relation !== 'self' && relation !== 'blocked');
  if (!canBeAsked || isAmong(party?.members, person)) return null;
  const invite = async (): Promise<void> => {
    await client.act('POST /v1/party/invitations', { player_id: person.player_id });
    model.tell(t('{name} is invited to your party', { name: isolated(person.name) }));
    onDone?.();
  };
  return <Action run={invite}>{isAmong(party?.invited, person) ? t('Invite again') : t('Invite to party')}</Action>;
}

export function InviteToClan({ model, person, onDone }: Props): JSX.Element | null {
  const { social, playerId } = model.client;
  const clan = social.membership.value?.clan;
  const recruits = clan?.members.some(({ player_id, role }) => player_id === playerId.value && role !== 'member');
  if (!clan || !recruits || isAmong(clan.members, person) || relationOf(model, person) === 'blocked') return null;
  const isInvited = isAmong(clan.invited, person);
  const invite = async (): Promise<void> => {
    await social.changeClan('PUT /v1/clans/{id}/invitations/{player_id}', { id: clan.id, player_id: person.player_id });
    onDone?.();
  };
  return <Action unavailable={isInvited} run={invite}>{isInvited ? t('Invited to clan') : t('Invite to clan')}</Action>;
}
