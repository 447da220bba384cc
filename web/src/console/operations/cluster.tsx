/** The processes that serve the games, and what keeps them running through an update. */
import type { JSX } from 'preact';
import type { Reply } from '../api';
import { count } from '../format';
import { Pending, useReply } from '../parts/asking';
import { Badge, Card, Columns, Page } from '../parts/layout';
import { Table } from '../parts/table';
import type { Column } from '../parts/table';
import { Hosts, Load } from './hosts';
import { Keys } from './keys';
import { Maintenance, StartMaintenance } from './maintenance';
import { REFRESH } from './overview';

type Status = Reply<'GET /v1/admin/cluster'>;

const NODES: readonly Column<Status['nodes'][number]>[] = [
  ['Node', ({ name, draining }) => <>{name} {draining && <Badge tone="warning">draining</Badge>}</>],
  ['Roles', ({ roles }) => roles.join(', ')],
  ['Version', ({ version }) => version],
  ['Sockets', ({ sockets }) => count(sockets), 'end'],
  ['Leases', ({ leases }) => <span title={leases.join('\n')}>{count(leases.length)}</span>, 'end'],
];

const POOLS: readonly Column<Status['pools'][number]>[] = [
  ['Version', ({ game, version }) => `${game} v${version}`],
  ['Region', ({ region }) => region],
  ['Rooms wanted', ({ rooms_wanted: wanted, capacity }) => {
    if (capacity === 0) return <Badge tone={wanted > 0 ? 'bad' : 'plain'}>{count(wanted)}, with no host</Badge>;
    return <Load share={wanted / capacity}><span>{count(wanted)} of {count(capacity)}</span></Load>;
  }],
  ['Hosts', ({ hosts }) => count(hosts), 'end'],
  ['Waiting', ({ players_waiting: players }) => count(players), 'end'],
];

export function Cluster(): JSX.Element {
  const cluster = useReply('GET /v1/admin/cluster', {}, REFRESH);
  const hosts = useReply('GET /v1/admin/hosts', {}, REFRESH);
  const now = cluster.value;
  return (
    <Page title="Cluster" actions={now && !now.maintenance && <StartMaintenance />}>
      <Pending of={now ? hosts : cluster} />
      {now?.maintenance && <Maintenance now={now.maintenance} />}
      {hosts.value && <Hosts hosts={hosts.value.hosts} />}
      {now && (
        <Columns>
          <Card title="Version pools"><Table rows={now.pools} columns={POOLS} empty="There is no pool." /></Card>
          <Card title="Nodes"><Table rows={now.nodes} columns={NODES} empty="No node has been seen yet." /></Card>
        </Columns>
      )}
      <Keys />
    </Page>
  );
}
