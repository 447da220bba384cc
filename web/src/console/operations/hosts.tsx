/** The hosts, a page at a time. There may be hundreds. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { link } from '../address';
import { call } from '../api';
import type { Reply } from '../api';
import { count, percent } from '../format';
import { Question, Select } from '../parts/action';
import { Badge, Card, Filters } from '../parts/layout';
import { Pager, Table } from '../parts/table';
import type { Column } from '../parts/table';
import './hosts.css';

type Host = Reply<'GET /v1/admin/hosts'>['hosts'][number];

const PAGE_SIZE = 20;
const TONES = { ready: 'good', draining: 'warning', silent: 'bad' } as const;
const NAMES = new Intl.Collator('en', { numeric: true });

const COLUMNS: readonly Column<Host>[] = [
  ['Host', ({ id, address }) => <>{id}<small>{address ?? 'built in'}</small></>],
  ['Region', ({ region }) => region],
  ['Versions', versionsOf],
  ['State', ({ state }) => <Badge tone={TONES[state]}>{state}</Badge>],
  ['Matches', ({ id, matches, capacity }) => (
    <Load share={capacity ? matches / capacity : 0}>
      <a href={link(['matches'], { host: id })}>{count(matches)}{capacity ? ` of ${count(capacity)}` : ''}</a>
    </Load>
  )],
  ['Busiest thread', ({ busy }) => (busy === null ? '–' : <Load share={busy}><span>{percent(busy)}</span></Load>)],
  ['Players', ({ players }) => count(players), 'end'],
  ['', (host) => host.kind !== 'built_in' && <Drain host={host} />, 'end'],
];

export function Hosts({ hosts }: { hosts: readonly Host[] }): JSX.Element {
  const [{ search, state, page: wanted }, setView] = useState({ search: '', state: '', page: 0 });
  const words = search.toLowerCase().split(/\s+/);
  const found = hosts.filter((host) => {
    const text = `${host.id} ${host.region} ${versionsOf(host)}`.toLowerCase();
    return [host.state, ''].includes(state) && words.every((word) => text.includes(word));
  }).sort((one, other) => NAMES.compare(one.id, other.id));
  const last = Math.max(0, Math.ceil(found.length / PAGE_SIZE) - 1);
  const page = Math.min(wanted, last);
  const turn = (to: number) => (to >= 0 && to <= last ? () => setView({ search, state, page: to }) : null);
  const isNarrowed = search !== '' || state !== '';
  const hasFilters = hosts.length > PAGE_SIZE || isNarrowed;
  const states = Object.keys(TONES).map((name) => {
    return [name, `${name} (${count(hosts.filter((host) => host.state === name).length)})`] as const;
  });
  return (
    <Card title="Hosts" about={hasFilters && `${count(found.length)} of ${count(hosts.length)}`}>
      {hasFilters && (
        <Filters>
          <label class="field">
            <span class="caption">Name, region or version</span>
            <input
              type="search"
              value={search}
              onInput={({ currentTarget }) => setView({ search: currentTarget.value, state, page: 0 })}
            />
          </label>
          <Select
            label="State"
            options={[['', 'any'], ...states]}
            value={state}
            onChoose={(chosen) => setView({ search, state: chosen, page: 0 })}
          />
        </Filters>
      )}
      <div class="hosts">
        <Table
          rows={found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)}
          columns={COLUMNS}
          empty={isNarrowed ? 'No host fits.' : 'There is no host.'}
        />
      </div>
      <Pager of={{ onPrevious: turn(page - 1), onNext: turn(page + 1) }} />
    </Card>
  );
}

export function Load({ share, children }: { share: number; children: JSX.Element }): JSX.Element {
  return <div class="load"><meter value={share} low={0.7} high={0.9} optimum={0} />{children}</div>;
}

function Drain({ host: { id, state, kind } }: { host: Host }): JSX.Element {
  return (
    <Question
      label="Drain"
      title={`Drain ${id}?`}
      needs="POST /v1/admin/hosts/drain"
      class="small danger"
      disabled={state === 'draining'}
      done="The host is draining."
      run={() => call('POST /v1/admin/hosts/drain', { host: id })}
    >
      <p>It gets no new match, and finishes those that it has. {kind === 'remote' && 'Its process then exits.'}</p>
    </Question>
  );
}

function versionsOf({ games }: Host): string {
  return Object.entries(games).map(([game, all]) => `${game} v${all.join(', v')}`).join(' · ');
}
