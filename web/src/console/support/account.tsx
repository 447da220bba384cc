/** Who a player is, and what they own. */
import type { JSX } from 'preact';
import { call } from '../api';
import { count } from '../format';
import { Action, Question } from '../parts/action';
import { Badge, Card, Columns, Facts } from '../parts/layout';
import { When } from '../parts/links';
import { Table } from '../parts/table';
import type { File } from './player';
import { PastSanctions } from './sanctions';

export function Account({ file }: { file: File }): JSX.Element {
  const { account: { player_id: id, created_at: created, designer }, clan } = file;
  const signOut = (
    <Question
      label="Sign out everywhere"
      title="End all of their sessions?"
      class="small"
      needs="DELETE /v1/admin/players/{id}/sessions"
      done="Their sessions are ended."
      run={() => call('DELETE /v1/admin/players/{id}/sessions', { id })}
    >
      <p>Every token of theirs stops working. They can sign in again.</p>
    </Question>
  );
  return (
    <>
      <Columns>
        <Card title="Account" actions={signOut}>
          <Facts
            of={[
              ['Joined', <When at={created} />],
              ...personalFacts(file),
              ['Clan', clan ? <Clan of={clan} /> : 'None'],
              ['Designer', <Designer id={id} designer={designer} />],
            ]}
          />
        </Card>
        <Inventory of={file.profile} />
      </Columns>
      <PastSanctions of={file.sanctions} />
    </>
  );
}

function personalFacts({ redacted, account }: File): (readonly [string, JSX.Element | string])[] {
  if (redacted) return [['Email and devices', <span class="hint">For support and admins only</span>]];
  const { email, email_verified: isVerified, devices, providers } = account;
  return [
    ['Email', email === null ? 'None' : <>{email} {!isVerified && <Badge tone="warning">not verified</Badge>}</>],
    ['Devices', devices.map(({ label }) => label || 'Unnamed').join(', ') || 'None'],
    ['Sign-in providers', providers.map(({ provider }) => provider).join(', ') || 'None'],
  ];
}

function Clan({ of: { id, name } }: { of: NonNullable<File['clan']> }): JSX.Element {
  return (
    <div class="buttons">
      <bdi>{name}</bdi>
      <Question
        label="Disband"
        title="Disband this clan?"
        class="small danger"
        needs="DELETE /v1/admin/clans/{id}"
        done="The clan is disbanded."
        run={() => call('DELETE /v1/admin/clans/{id}', { id })}
      >
        <p>Every member loses <bdi>{name}</bdi>. It cannot be undone.</p>
      </Question>
    </div>
  );
}

function Designer({ id, designer }: { id: string; designer: boolean }): JSX.Element {
  return (
    <div class="buttons">
      {designer ? 'Can override the balance in private rooms' : 'No'}
      <Action
        label={designer ? 'Withdraw' : 'Make a designer'}
        class="small"
        needs="PUT /v1/admin/players/{id}/designer"
        run={() => call('PUT /v1/admin/players/{id}/designer', { id, designer: !designer })}
      />
    </div>
  );
}

function Inventory({ of: { inventory, loadout } }: { of: File['profile'] }): JSX.Element {
  const slotsOf = (item: string): string[] => Object.keys(loadout).filter((slot) => loadout[slot] === item);
  return (
    <Card title="Inventory">
      <Table
        rows={Object.entries(inventory)}
        columns={[
          ['Item', ([item]) => item],
          ['In slots', ([item]) => slotsOf(item).join(', ')],
          ['Level', ([, { level }]) => level, 'end'],
          ['Count', ([, owned]) => count(owned.count), 'end'],
        ]}
        empty="They own no item."
      />
    </Card>
  );
}
