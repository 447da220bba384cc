import type { JSX } from 'preact';
import { Field, Form } from '../../pages/parts/form';
import { link, place, refine } from '../address';
import type { Reply } from '../api';
import { useList } from '../parts/asking';
import { Badge, Card, Page } from '../parts/layout';
import { PlayerLink, When } from '../parts/links';
import { Table } from '../parts/table';

type Entry = Reply<'GET /v1/admin/audit'>['entries'][number];

/** Details that are longer are folded away. */
const LONGEST_LINE = 90;

export function AuditLog(): JSX.Element {
  const { operator, player } = place.value.query;
  const list = useList('GET /v1/admin/audit', { operator, player_id: player });
  const filter = (read: (field: string) => string): Promise<void> => {
    refine({ operator: read('operator').trim(), player: read('player').trim() });
    return Promise.resolve();
  };
  return (
    <Page title="Audit log" about="Every change that an operator has made, in any game, newest first.">
      <Form key={`${operator} ${player}`} action="Filter" inline run={filter}>
        <Field label="Operator" name="operator" kind="line" initial={operator} optional />
        <Field label="Player’s id" name="player" kind="line" initial={player} optional />
      </Form>
      <Card title="Changes">
        <Table
          of={list}
          rows={list.value?.entries}
          empty="There is no such change."
          columns={[
            ['When', ({ at }) => <When at={at} />],
            ['Operator', ({ operator: name }) => <a href={link(['audit'], { operator: name })}><bdi>{name}</bdi></a>],
            ['Role', ({ role }) => <Badge>{role}</Badge>],
            ['Action', ({ action }) => action.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)],
            ['Game', ({ game }) => game],
            ['Player', ({ player_id: id }) => id && <PlayerLink id={id} />],
            ['Details', ({ request }) => <Details request={request} />],
          ]}
        />
      </Card>
    </Page>
  );
}

function Details({ request }: Pick<Entry, 'request'>): JSX.Element {
  const written = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  const line = Object.entries(request).map(([name, value]) => `${name}: ${written(value)}`).join(' · ');
  if (line.length <= LONGEST_LINE) return <bdi class="hint">{line}</bdi>;
  return (
    <details>
      <summary class="hint">{Object.keys(request).join(', ')}</summary>
      <pre>{JSON.stringify(request, null, 2)}</pre>
    </details>
  );
}
