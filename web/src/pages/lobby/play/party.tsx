import type { JSX } from 'preact';
import { Link } from '../../navigation';
import { Action, AskingAction } from '../../parts/action';
import { CopyField } from '../../parts/copy-field';
import { Field } from '../../parts/form';
import { Panel } from '../../parts/panel';
import { PersonLink } from '../../parts/person';
import { ChatBox } from '../messages/chat-box';
import type { Visit } from '../visit';
import { Member } from './member';

export function PartyPanel({ model, activity: { party } }: Visit): JSX.Element {
  const { client, leads } = model;
  const remove = (id: string): Promise<void> => client.act('DELETE /v1/party/members/{id}', { id });
  return (
    <Panel title="Party">
      {party && (
        <ul class="rows members">
          {party.members.map((person, index) => (
            <Member
              key={person.player_id}
              person={person}
              title={index === 0 && 'Leader'}
              onRemove={leads.value && index > 0 && (() => remove(person.player_id))}
            />
          ))}
          {party.invited.map((person) => (
            <li key={person.player_id}>
              <PersonLink person={person} />
              <small>Invited…</small>
            </li>
          ))}
        </ul>
      )}
      {party && party.members.length > 1 && <ChatBox key={party.chat} model={model} channel={party.chat} compact />}
      <p class="note">{party ? 'Friends join with this code.' : 'Queue with friends, and stay together.'}</p>
      {party && <CopyField label="Party code" value={party.code} />}
      <div class="buttons">
        {party && <Link to={{ page: 'friends' }} class="button">Invite friends</Link>}
        <Action run={() => client.act(party ? 'DELETE /v1/party' : 'POST /v1/party')}>
          {party ? 'Leave party' : 'Make a party'}
        </Action>
        {!party && (
          <AskingAction
            question="Join a party"
            details={<Field label="Party code" name="code" kind="code" />}
            answer="Join"
            run={(read) => client.act('POST /v1/party/join', { code: read('code') })}
          >
            Join by code
          </AskingAction>
        )}
      </div>
    </Panel>
  );
}
