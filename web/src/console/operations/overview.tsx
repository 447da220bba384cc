/** The players, queues and hosts of every game, kept fresh. */
import type { JSX } from 'preact';
import { link } from '../address';
import { may } from '../api';
import type { Reply } from '../api';
import { count, span } from '../format';
import { Pending, useReply } from '../parts/asking';
import { Badge, Card, Figures, Page } from '../parts/layout';
import { Table } from '../parts/table';
import type { Column } from '../parts/table';
import { Hosts } from './hosts';

type Status = Reply<'GET /v1/admin/overview'>;
type Queue = Status['queues'][number];

/** Seconds. */
export const REFRESH = 2;

const QUEUES: readonly Column<Queue>[] = [
  ['Game', ({ game }) => game],
  ['Queue', ({ queue, lacks_host }) => <>{queue} {lacks_host && <Badge tone="bad">no host has room</Badge>}</>],
  ['Region', ({ region }) => region],
  ['Waiting', ({ players }) => count(players), 'end'],
  ['Mean wait', ({ players, mean_wait_seconds: wait }) => (players > 0 ? span(Math.round(wait)) : '–'), 'end'],
  ['Longest wait', ({ players, longest_wait_seconds: wait }) => (players > 0 ? span(Math.round(wait)) : '–'), 'end'],
];

export function Overview(): JSX.Element {
  const overview = useReply('GET /v1/admin/overview', {}, REFRESH);
  const now = overview.value;
  return (
    <Page title="Overview" about={now && `Every game on this server, as it is now. Matchlock ${now.version}.`}>
      <Pending of={overview} />
      {now && <Sheet now={now} />}
    </Page>
  );
}

function Sheet({ now }: { now: Status }): JSX.Element {
  const reports = count(now.open_reports);
  return (
    <>
      <Figures
        of={[
          ['Players online', count(now.players_online)],
          ['In queues', count(now.queues.reduce((sum, { players }) => sum + players, 0))],
          ['In matches', count(now.players_seated)],
          ['Running matches', <a href={link(['matches'])}>{count(now.matches)}</a>],
          ['Open reports', may('GET /v1/admin/reports') ? <a href={link(['reports'])}>{reports}</a> : reports],
        ]}
      />
      <Hosts hosts={now.hosts} />
      <Card title="Queues" about="The waits are those of the players who are still waiting.">
        <Table rows={now.queues} columns={QUEUES} empty="No game has a queue." />
      </Card>
    </>
  );
}
