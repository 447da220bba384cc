import type { JSX } from 'preact';
import { link, place } from '../address';
import { call } from '../api';
import type { Reply } from '../api';
import { Action, Question } from '../parts/action';
import { Pending, useReply } from '../parts/asking';
import { Badge, Card, Empty, Page } from '../parts/layout';
import { Table } from '../parts/table';
import { brief, summaryOf } from './flag-draft';
import { FlagForm } from './flag-form';

export function FlagsPage(): JSX.Element {
  const { rest: [name], query } = place.value;
  return name === undefined && !query.new ? <List /> : <One key={name} name={name} />;
}

function One({ name }: { name: string | undefined }): JSX.Element {
  const reply = useReply('GET /v1/admin/flags', {});
  if (reply.value && (name === undefined || Object.hasOwn(reply.value.flags, name))) {
    return <FlagForm of={reply.value} name={name} />;
  }
  const shown = reply.value ? <Empty>There is no such flag.</Empty> : <Pending of={reply} />;
  return <Page title={name ?? 'New flag'}>{shown}</Page>;
}

function List(): JSX.Element {
  const reply = useReply('GET /v1/admin/flags', {});
  const rows = reply.value ? rowsOf(reply.value) : undefined;
  return (
    <Page
      title="Flags"
      about="Values that the server chooses for each client."
      actions={<a class="button" href={link(['flags'], { new: 'yes' })}>New flag</a>}
    >
      <Card title="All flags" about="A kill acts at once, and outlasts any release.">
        <Table
          of={reply}
          rows={rows}
          empty="This game has no flags."
          columns={[
            ['Flag', ({ key, flag }) => (
              <>
                {flag ? <a href={link(['flags', key])}>{key}</a> : key}
                <p class="hint">{flag?.description ?? 'This release does not have it.'}</p>
              </>
            )],
            ['Rules', ({ flag }) => flag?.rules.map((rule, at) => <p key={at}>{summaryOf(rule)}</p>)],
            ['Otherwise', ({ flag }) => flag && <code>{brief(flag.value)}</code>],
            ['State', ({ isKilled }) => (isKilled ? <Badge tone="bad">Killed</Badge> : <Badge>Active</Badge>)],
            ['', ({ key, isKilled }) => (isKilled ? <Revive flag={key} /> : <Kill flag={key} />), 'end'],
          ]}
        />
      </Card>
    </Page>
  );
}

function rowsOf({ flags, killed }: Reply<'GET /v1/admin/flags'>) {
  const known = new Map(Object.entries(flags));
  const keys = [...new Set([...known.keys(), ...killed])];
  return keys.map((key) => ({ key, flag: known.get(key), isKilled: killed.includes(key) }));
}

function Kill({ flag: key }: { flag: string }): JSX.Element {
  const route = 'PUT /v1/admin/flags/{key}/kill';
  return (
    <Question
      label="Kill"
      title={`Kill ${key}?`}
      class="danger small"
      needs={route}
      done={`${key} is killed.`}
      run={() => call(route, { key })}
    >
      <p>Every player gets its “off” value at once, until it is revived.</p>
    </Question>
  );
}

function Revive({ flag: key }: { flag: string }): JSX.Element {
  const route = 'DELETE /v1/admin/flags/{key}/kill';
  const revive = () => call(route, { key });
  return <Action label="Revive" class="small" needs={route} done={`${key} is active.`} run={revive} />;
}
