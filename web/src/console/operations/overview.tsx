/** The players, queues and hosts of every game, kept fresh. */
import type { JSX } from 'preact';
import { link } from '../address';
import { may } from '../api';
import type { Reply } from '../api';
import { count, percent, span } from '../format';
import { Pending, useReply } from '../parts/asking';
import { Badge, Card, Figures, Page } from '../parts/layout';
import { Table } from '../parts/table';
import type { Column } from '../parts/table';
import './overview.css';

type Status = Reply<'GET /v1/admin/overview'>;
type Host = Status['hosts'][number];
type Queue = Status['queues'][number];

/** Seconds. */
export const REFRESH = 2;

const TONES = { ready: 'good', draining: 'warning', silent: 'bad' } as const;

const HOSTS: readonly Column<Host>[] = [
  ['Host', ({ id, address }) => <>{id}<small>{address ?? 'built in'}</small></>],
  ['Region', ({ region }) => region],
  ['Versions', ({ games }) => Object.entries(games).map(([game, all]) => `${game} v${all.join(', v')}`).join(' · ')],
  ['State', ({ state }) => <Badge tone={TONES[state]}>{state}</Badge>],
  ['Matches', ({ id, matches, capacity }) => (
    <Load share={capacity ? matches / capacity : 0}>
      <a href={link(['matches'], { host: id })}>{count(matches)}{capacity ? ` of ${count(capacity)}` : ''}</a>
    </Load>
  )],
  ['Busiest thread', ({ busy }) => (busy === null ? '–' : <Load share={busy}><span>{percent(busy)}</span></Load>)],
  ['Players', ({ players }) => count(players), 'end'],
];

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
    <div class="overview">
      <Figures
        of={[
          ['Players online', count(now.players_online)],
          ['In queues', count(now.queues.reduce((sum, { players }) => sum + players, 0))],
          ['In matches', count(now.players_seated)],
          ['Running matches', <a href={link(['matches'])}>{count(now.matches)}</a>],
          ['Open reports', may('GET /v1/admin/reports') ? <a href={link(['reports'])}>{reports}</a> : reports],
        ]}
      />
      <Card title="Hosts"><Table rows={now.hosts} columns={HOSTS} empty="There is no host." /></Card>
      <Card title="Queues" about="The waits are those of the players who are still waiting.">
        <Table rows={now.queues} columns={QUEUES} empty="No game has a queue." />
      </Card>
    </div>
  );
}

function Load({ share, children }: { share: number; children: JSX.Element }): JSX.Element {
  return <div class="load"><meter value={share} low={0.7} high={0.9} optimum={0} />{children}</div>;
}
