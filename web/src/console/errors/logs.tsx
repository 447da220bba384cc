/** The logs that testers have sent. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { saveFile } from '../../pages/saving';
import { link, place } from '../address';
import { bytes, instant } from '../format';
import { Pending, useList, useReply } from '../parts/asking';
import { Badge, Card, Empty, Page } from '../parts/layout';
import { Table } from '../parts/table';
import { Circumstances, Moment, releaseName, Sender } from './parts';

export function LogsPage(): JSX.Element {
  const [id] = place.value.rest;
  return id === undefined ? <Logs /> : <LogPage key={id} id={id} />;
}

function Logs(): JSX.Element {
  const list = useList('GET /v1/admin/logs', {});
  return (
    <Page title="Logs" about="Designers, and players in the test realm, have a button that sends their log.">
      <Card title="Sent by testers">
        <Table
          of={list}
          rows={list.value?.logs}
          empty="No log has been sent in the last 90 days."
          columns={[
            ['Sent', (log) => <a href={link(['logs', log.id])}>{instant(log.at)}</a>],
            ['Player', (log) => <Sender of={log} />],
            ['Channel', (log) => (log.test ? <Badge tone="warning">Test</Badge> : <Badge>Live</Badge>)],
            ['Release', (log) => <code>{releaseName(log.release)}</code>],
            ['Match', (log) => <Moment of={log} />],
            ['Size', (log) => bytes(log.bytes), 'end'],
          ]}
        />
      </Card>
    </Page>
  );
}

function LogPage({ id }: { id: string }): JSX.Element {
  const fetched = useReply('GET /v1/admin/logs/{id}', { id });
  const [search, setSearch] = useState('');
  const log = fetched.value;
  if (!log) return <Page title="Log"><Pending of={fetched} /></Page>;
  // An indented line, as of a stack, belongs to the one before.
  const entries = log.text.split(/\n(?=\S)/).filter((entry) => entry.toLowerCase().includes(search.toLowerCase()));
  const save = (): void => saveFile(new File([log.text], `log-${log.id}.txt`));
  const download = <button type="button" class="button" onClick={save}>Download</button>;
  const narrow = (event: Event): void => setSearch((event.currentTarget as HTMLInputElement).value);
  const field = <input type="search" aria-label="Filter" placeholder="Filter" onInput={narrow} />;
  return (
    <Page title={`Log of ${log.player?.name}`} actions={download}>
      <Card title="Sender"><Circumstances of={log} /></Card>
      <Card title="Lines" about="A browser's times are in UTC." actions={field}>
        {entries.length === 0 ? <Empty>No line has that.</Empty> : (
          <pre class="client-text">
            {entries.map((entry, index) => <span key={index} class={toneOf(entry)}>{`${entry}\n`}</span>)}
          </pre>
        )}
      </Card>
    </Page>
  );
}

function toneOf(entry: string): string | undefined {
  const level = /^\S+ +(ERROR|WARN)\b/.exec(entry)?.[1];
  return level && (level === 'ERROR' ? 'bad' : 'warning');
}
