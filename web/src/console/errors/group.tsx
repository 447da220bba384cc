/** One cause, with its releases and samples. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call } from '../api';
import type { Reply } from '../api';
import { count } from '../format';
import { Action } from '../parts/action';
import { Pending, useReply } from '../parts/asking';
import { Card, Empty, Page } from '../parts/layout';
import { When } from '../parts/links';
import { Table } from '../parts/table';
import { Badges, Circumstances, releaseName } from './parts';

type Sample = Reply<'GET /v1/admin/errors/{id}'>['samples'][number];

export function GroupPage({ id }: { id: string }): JSX.Element {
  const file = useReply('GET /v1/admin/errors/{id}', { id });
  if (!file.value) return <Page title="Error"><Pending of={file} /></Page>;
  const { group, releases, samples } = file.value;
  const resolved = group.state !== 'resolved';
  const action = (
    <Action
      label={resolved ? 'Resolve' : 'Reopen'}
      class={resolved ? 'primary' : ''}
      needs="PUT /v1/admin/errors/{id}"
      done={resolved ? 'Resolved. It comes back if a later release has it too.' : 'It is open again.'}
      run={() => call('PUT /v1/admin/errors/{id}', { id, resolved })}
    />
  );
  return (
    <div class="error-group">
      <Page title={group.title} about={<><Badges of={group} /> <code>{group.place}</code></>} actions={action}>
        <Card title="Releases" about={`Events in all: ${count(group.count)}. Players: ${count(group.players)}.`}>
          <Table
            rows={releases}
            empty="They have expired."
            columns={[
              ['Release', ({ release }) => <code title={release.release}>{releaseName(release)}</code>],
              ['Events', (row) => count(row.count), 'end'],
              ['Players', (row) => count(row.players), 'end'],
              ['First seen', (row) => <When at={row.first_at} />, 'end'],
              ['Last seen', (row) => <When at={row.last_at} />, 'end'],
            ]}
          />
        </Card>
        <Samples of={samples} />
      </Page>
    </div>
  );
}

/** It begins with the newest that has a replay. */
function Samples({ of: samples }: { of: readonly Sample[] }): JSX.Element {
  const [index, setIndex] = useState(Math.max(samples.findIndex(({ match_id }) => match_id), 0));
  const sample = samples[index] ?? samples[0];
  if (!sample) return <Card title="Sample"><Empty>The samples have expired, or gone with their accounts.</Empty></Card>;
  const turn = (words: string, to: number): JSX.Element => (
    <button type="button" class="button small" disabled={!samples[to]} onClick={() => setIndex(to)}>{words}</button>
  );
  const actions = <>{turn('Newer', index - 1)}{turn('Older', index + 1)}</>;
  return (
    <Card title="Sample" about={`${samples.indexOf(sample) + 1} of ${samples.length}`} actions={actions}>
      <Circumstances of={sample} />
      <pre class="client-text"><b>{sample.message}</b>{sample.stack && `\n\n${sample.stack.replace(/^ +/gm, '')}`}</pre>
    </Card>
  );
}
