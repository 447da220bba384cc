/** How a leader or an officer brings players in. */
import type { JSX } from 'preact';
import type { Clan, Person } from '../../../sdk/services';
import { Dialog } from '../../dialog';
import { Icon } from '../../icons';
import type { Model } from '../../model';
import { Action } from '../../parts/action';
import { Opener } from '../../parts/opener';
import { Panel } from '../../parts/panel';
import { t } from '../../texts';
import { Finder } from '../friends/finder';
import { InviteToClan } from '../friends/inviting';
import { PersonRow } from '../friends/person-row';
import { isAmong } from '../friends/relations';

export function Recruit({ model }: { model: Model }): JSX.Element {
  const { client } = model;
  const actions = (person: Person): JSX.Element => {
    const isMember = isAmong(client.social.membership.value?.clan?.members, person);
    return isMember ? <span class="badge">{t('Member')}</span> : <InviteToClan model={model} person={person} />;
  };
  const dialog = (close: () => void): JSX.Element => (
    <Dialog name="options" label={t('Invite a player')} onDismiss={close}>
      <div class="heading">
        <h2>{t('Invite a player')}</h2>
        <button type="button" class="button icon" aria-label={t('Close')} onClick={close}><Icon name="close" /></button>
      </div>
      <Finder client={client} actions={actions} />
    </Dialog>
  );
  return <Opener label={t('Invite a player')} dialog={dialog}>{t('Invite')}</Opener>;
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
    <Panel title={t('Applied and invited')}>
      <ul class="rows">
        {applicants.map((person) => (
          <PersonRow key={person.player_id} person={person} notes={[t('Has applied')]}>
            <Action class="primary" label={t('Accept {name}', { name: person.name })} run={accept(person)}>
              {t('Accept')}
            </Action>
            <Action label={t('Reject {name}', { name: person.name })} run={reject(person)}>{t('Reject')}</Action>
          </PersonRow>
        ))}
        {invited.map((person) => (
          <PersonRow key={person.player_id} person={person} notes={[t('Invited')]}>
            <Action label={t('Withdraw the invitation to {name}', { name: person.name })} run={withdraw(person)}>
              {t('Withdraw')}
            </Action>
          </PersonRow>
        ))}
      </ul>
    </Panel>
  );
}
