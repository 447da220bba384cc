/** How a leader or an officer brings players in. */
import type { JSX } from 'preact';
import type { Clan, Person } from '../../../sdk/services';
import { Dialog } from '../../dialog';
import { Icon } from '../../icons';
import type { Model } from '../../model';
import { Action } from '../../parts/action';
import { Opener } from '../../parts/opener';
import { Panel } from '../../parts/panel';
import { Finder } from '../friends/finder';
import { InviteToClan } from '../friends/inviting';
import { PersonRow } from '../friends/person-row';
import { isAmong } from '../friends/relations';

export function Recruit({ model }: { model: Model }): JSX.Element {
  const { client } = model;
  const actions = (person: Person): JSX.Element => {
    const isMember = isAmong(client.social.membership.value?.clan?.members, person);
    return isMember ? <span class="badge">Member</span> : <InviteToClan model={model} person={person} />;
  };
  const dialog = (close: () => void): JSX.Element => (
    <Dialog name="options" label="Invite a player" onDismiss={close}>
      <div class="heading">
        <h2>Invite a player</h2>
        <button type="button" class="button icon" aria-label="Close" onClick={close}><Icon name="close" /></button>
      </div>
      <Finder client={client} actions={actions} />
    </Dialog>
  );
  return <Opener label="Invite a player" dialog={dialog}>Invite</Opener>;
}

export function Recruits({ model, clan }: { model: Model; clan: Clan }): JSX.Element | null {
  const { id, applicants, invited } = clan;
  if (applicants.length + invited.length === 0) return null;
  const { social } = model.client;
  const accept = ({ player_id }: Person) => () => {
    return social.changeClan('PUT /v1/clans/{id}/applicants/{player_id}', { id, player_id });
  };
  const reject = ({ player_id }: Person) => () => {
    return social.changeClan('DELETE /v1/clans/{id}/applicants/{player_id}', { id, player_id });
  };
  const withdraw = ({ player_id }: Person) => () => {
    return social.changeClan('DELETE /v1/clans/{id}/invitations/{player_id}', { id, player_id });
  };
  return (
    <Panel title="Applied and invited">
      <ul class="rows">
        {applicants.map((person) => (
          <PersonRow key={person.player_id} person={person} notes={['Has applied']}>
            <Action class="primary" label={`Accept ${person.name}`} run={accept(person)}>Accept</Action>
            <Action label={`Reject ${person.name}`} run={reject(person)}>Reject</Action>
          </PersonRow>
        ))}
        {invited.map((person) => (
          <PersonRow key={person.player_id} person={person} notes={['Invited']}>
            <Action label={`Withdraw the invitation to ${person.name}`} run={withdraw(person)}>Withdraw</Action>
          </PersonRow>
        ))}
      </ul>
    </Panel>
  );
}
