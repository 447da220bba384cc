import type { JSX } from 'preact';
import { call } from '../api';
import { Question } from '../parts/action';
import { useReply } from '../parts/asking';
import { Badge, Card } from '../parts/layout';
import { When } from '../parts/links';
import { Table } from '../parts/table';

export function Keys(): JSX.Element {
  const list = useReply('GET /v1/admin/keys', {});
  const rotating = (
    <Question
      label="Rotate"
      title="Sign with a new key?"
      needs="POST /v1/admin/keys"
      done="The new key signs from now on."
      run={() => call('POST /v1/admin/keys')}
    >
      <p>Nobody is signed out or loses a seat. The old key stays good until the running matches have ended.</p>
    </Question>
  );
  return (
    <Card title="Signing keys" about="They sign the passes that take players to their seats." actions={rotating}>
      <Table
        of={list}
        rows={list.value?.keys}
        empty="There is no key yet."
        columns={[
          ['Key', ({ id }) => <code>{id}</code>],
          ['Made', ({ created_at }) => <When at={created_at} />],
          ['Retired', ({ retired_at: at }) => (at === null ? <Badge tone="good">signs</Badge> : <When at={at} />)],
        ]}
      />
    </Card>
  );
}
