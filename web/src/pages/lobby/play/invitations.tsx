import type { JSX } from 'preact';
import type { Model } from '../../model';
import { go } from '../../navigation';
import { Action } from '../../parts/action';

/** They show on every page, since they last only a few minutes. */
export function PartyInvitations({ model: { client } }: { model: Model }): JSX.Element {
  const { invitations = [], party, room } = client.activity.value ?? {};
  const accept = async (id: string): Promise<void> => {
    await client.act('PUT /v1/party/invitations/{id}', { id });
    go({ page: 'play' });
  };
  const cost = (party ?? room) && ` If you accept, you leave your ${party ? 'party' : 'room'}.`;
  return (
    <>
      {invitations.map(({ player_id: id, name }) => (
        <section key={id} class="strip" aria-label="Party invitation">
          <p role="status"><bdi>{name}</bdi> invites you to a party.{cost}</p>
          <Action class="primary" run={() => accept(id)}>Accept</Action>
          <Action run={() => client.act('DELETE /v1/party/invitations/{id}', { id })}>Decline</Action>
        </section>
      ))}
    </>
  );
}
