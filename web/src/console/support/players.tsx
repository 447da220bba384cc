/** Finding a player. */
import type { JSX } from 'preact';
import { place } from '../address';
import { may } from '../api';
import type { Reply } from '../api';
import { useList } from '../parts/asking';
import { Badge, Card, Page } from '../parts/layout';
import { PlayerLink, When } from '../parts/links';
import { Table } from '../parts/table';
import type { Column } from '../parts/table';
import { Lookup } from './lookup';
import { PlayerPage } from './player';
import './support.css';

type Found = Reply<'GET /v1/admin/players'>['players'][number];

const COLUMNS: readonly Column<Found>[] = [
  ['Name', ({ player_id: id, name }) => <PlayerLink id={id} name={name} />],
  ['Id', ({ player_id: id }) => <code>{id}</code>],
  ['Standing', ({ banned, muted, open_reports: reports }) => (
    <div class="buttons">
      {banned && <Badge tone="bad">banned</Badge>}
      {muted && <Badge tone="warning">muted</Badge>}
      {reports > 0 && <Badge tone="warning">{reports} open {reports === 1 ? 'report' : 'reports'}</Badge>}
    </div>
  )],
  ['Joined', ({ created_at: at }) => <When at={at} />, 'end'],
];

export function Players(): JSX.Element {
  const [id] = place.value.rest;
  return id === undefined ? <Search /> : <PlayerPage key={id} id={id} />;
}

function Search(): JSX.Element {
  const { text } = place.value.query;
  const list = useList('GET /v1/admin/players', { text });
  const label = may('GET /v1/admin/reports') ? 'Name, id or email address' : 'Name or id';
  return (
    <Page title="Players">
      <Lookup label={label} action="Find" name="text" />
      <Card title={text ? 'Found' : 'Newest accounts'}>
        <Table
          rows={list.value?.players}
          columns={COLUMNS}
          empty={text ? 'Nobody was found. A name is found by its start, and anything else only whole.' : 'Nobody yet.'}
          of={list}
        />
      </Card>
    </Page>
  );
}
