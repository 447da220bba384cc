/** Codes with which to make an account on a closed server. */
import type { JSX } from 'preact';
import { call } from '../api';
import type { Reply } from '../api';
import { count } from '../format';
import { Action, Field, Question, Select } from '../parts/action';
import { useList, useReply } from '../parts/asking';
import { Card, Page } from '../parts/layout';
import { When } from '../parts/links';
import { notify } from '../parts/notices';
import { Table } from '../parts/table';
import type { Column } from '../parts/table';
import { optional, SPANS } from './sanctions';

const COLUMNS: readonly Column<Reply<'POST /v1/admin/invitations'>>[] = [
  ['Code', ({ code }) => <code>{code}</code>],
  ['Expires', ({ expires_at: at }) => (at === null ? 'Never' : <When at={at} />)],
  ['Uses left', ({ uses_left: uses }) => count(uses), 'end'],
  ['', ({ code }) => (
    <Action
      label="Withdraw"
      class="small danger"
      needs="DELETE /v1/admin/invitations/{code}"
      done={`${code} no longer works.`}
      run={() => call('DELETE /v1/admin/invitations/{code}', { code })}
    />
  ), 'end'],
];

export function Invitations(): JSX.Element {
  const list = useList('GET /v1/admin/invitations', {});
  const isOpen = useReply('GET /v1/boot', {}).value?.needs_invitation === false;
  const invite = async (read: (field: string) => string): Promise<void> => {
    const request = { uses: Number(read('uses')), seconds: optional(read('seconds')) };
    notify(`The new code is ${(await call('POST /v1/admin/invitations', request)).code}.`);
  };
  const actions = (
    <Question label="Make a code" title="Make a code" class="primary" needs="POST /v1/admin/invitations" run={invite}>
      <Field label="Accounts that it can make" name="uses" kind="count" initial="1" />
      <Select label="For how long" name="seconds" options={SPANS.toReversed()} />
    </Question>
  );
  const about = isOpen && <>This server needs no codes, until it is started with <code>--invitations on</code>.</>;
  return (
    <Page title="Invitations" about={about} actions={actions}>
      <Card title="Codes that work">
        <Table rows={list.value?.invitations} columns={COLUMNS} empty="There are none." of={list} />
      </Card>
    </Page>
  );
}
