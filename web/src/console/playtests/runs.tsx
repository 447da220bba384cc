/** The list of runs. */
import type { JSX } from 'preact';
import { link } from '../address';
import type { Reply } from '../api';
import { span } from '../format';
import { useList } from '../parts/asking';
import { Badge, Card, Page } from '../parts/layout';
import { When } from '../parts/links';
import { Table } from '../parts/table';

type Summary = Reply<'GET /v1/admin/playtests'>['runs'][number];

/** Seconds. */
const REFRESH = 15;

export function Runs(): JSX.Element {
  const runs = useList('GET /v1/admin/playtests', {}, REFRESH);
  const about = <>Send one with <code>matchlock scenario run --server {location.origin}</code></>;
  return (
    <Page title="Play tests" about="The scenarios of every game. The newest 100 runs are kept for 30 days.">
      <Card title="Runs" about={about}>
        <Table
          of={runs}
          rows={runs.value?.runs}
          empty="No run has been sent yet."
          columns={[
            ['Run', (run) => <a href={link(['playtests', run.id])}><bdi>{titleOf(run)}</bdi></a>],
            ['Result', (run) => <Result of={run} />],
            ['Games', (run) => run.games.join(', ')],
            ['Sent by', (run) => <bdi>{run.operator}</bdi>],
            ['When', (run) => <When at={run.reported_at} />],
            ['Took', (run) => span(run.seconds), 'end'],
          ]}
        />
      </Card>
    </Page>
  );
}

export function titleOf({ label, id }: Summary): string {
  return label || `Run ${id}`;
}

function Result({ of: { passed, failed, not_run: notRun } }: { of: Summary }): JSX.Element {
  return (
    <span class="buttons">
      {failed > 0 && <Badge tone="bad">{failed} failed</Badge>}
      {notRun > 0 && <Badge tone="warning">{notRun} not run</Badge>}
      {passed > 0 && <Badge tone="good">{passed} passed</Badge>}
    </span>
  );
}
