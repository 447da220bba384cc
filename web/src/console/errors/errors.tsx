/** The causes of a game's errors. */
import type { JSX } from 'preact';
import { link, place, refine } from '../address';
import { count } from '../format';
import { Select } from '../parts/action';
import { useList } from '../parts/asking';
import { Card, Filters, Page } from '../parts/layout';
import { When } from '../parts/links';
import { Table } from '../parts/table';
import { GroupPage } from './group';
import { Badges, KINDS, releaseName } from './parts';
import type { Group } from './parts';

const STATES = { open: 'Open', resolved: 'Resolved', all: 'All' };
const ORDERS = { latest: 'Last seen', count: 'Most events', players: 'Most players' };
/** Seconds. */
const REFRESH = 10;

export function ErrorsPage(): JSX.Element {
  const [id] = place.value.rest;
  return id === undefined ? <Groups /> : <GroupPage key={id} id={id} />;
}

function Groups(): JSX.Element {
  const { query } = place.value;
  const [state, kind, order] = [among(STATES, query.state), among(KINDS, query.kind), among(ORDERS, query.order)];
  const resolved = state === 'all' ? undefined : state === 'resolved';
  const list = useList('GET /v1/admin/errors', { resolved, kind, order, release: query.release }, REFRESH);
  const releases = list.value?.releases.map((release) => [release.key, releaseName(release)] as const) ?? [];
  const filter = (label: string, name: string, options: readonly (readonly [string, string])[]): JSX.Element => {
    const value = query[name] ?? options[0]?.[0];
    return <Select label={label} options={options} value={value} onChoose={(to) => refine({ [name]: to })} />;
  };
  return (
    <Page title="Errors" about="Exceptions, panics and freezes that players' clients have reported, by cause.">
      <Filters>
        {filter('State', 'state', Object.entries(STATES))}
        {filter('Kind', 'kind', [['', 'All'], ...Object.entries(KINDS)])}
        {filter('Release', 'release', [['', 'All'], ...releases])}
        {filter('Order', 'order', Object.entries(ORDERS))}
      </Filters>
      <Card title="Causes">
        <Table
          of={list}
          rows={list.value?.groups}
          empty="No such error has been reported in the last 30 days."
          columns={[
            ['Cause', (group) => <Cause of={group} />],
            ['Kind', (group) => <Badges of={group} />],
            ['Events', (group) => count(group.count), 'end'],
            ['Players', (group) => count(group.players), 'end'],
            ['First seen', (group) => <When at={group.first_at} />, 'end'],
            ['Last seen', (group) => <When at={group.last_at} />, 'end'],
          ]}
        />
      </Card>
    </Page>
  );
}

function Cause({ of }: { of: Group }): JSX.Element {
  return (
    <div class="error-cause">
      <a href={link(['errors', of.id])}><bdi>{of.title}</bdi></a>
      {of.place && <code class="hint">{of.place}</code>}
    </div>
  );
}

function among<Key extends string>(choices: Record<Key, string>, wanted: string | undefined): Key | undefined {
  return (Object.keys(choices) as Key[]).find((key) => key === wanted);
}
