/** The matches that are running, to watch or to end. */
import { Fragment } from 'preact';
import type { JSX } from 'preact';
import { link, place } from '../address';
import { call } from '../api';
import type { Reply } from '../api';
import { span } from '../format';
import { Question } from '../parts/action';
import { useList } from '../parts/asking';
import { Badge, Card, Page } from '../parts/layout';
import { PlayerLink, ReplayLink } from '../parts/links';
import { Table } from '../parts/table';
import type { Column } from '../parts/table';
import { REFRESH } from './overview';

type Match = Reply<'GET /v1/admin/matches'>['matches'][number];

const COLUMNS: readonly Column<Match>[] = [
  ['Match', ({ id }) => <code>{id}</code>],
  ['Game', ({ game, mode }) => `${game}, ${mode}`],
  ['Queue', ({ queue }) => queue ?? <Badge>private</Badge>],
  ['Players', (match) => <Players of={match} />],
  ['Host', ({ host }) => host],
  ['Running for', ({ open, seconds }) => (open ? span(Math.round(seconds)) : <Badge>picking</Badge>), 'end'],
  ['', (match) => <Actions of={match} />, 'end'],
];

export function Matches(): JSX.Element {
  const { host } = place.value.query;
  const list = useList('GET /v1/admin/matches', { host }, REFRESH);
  const all = host && <a class="button" href={link(['matches'])}>All hosts</a>;
  return (
    <Page title="Matches" about="Watching is as far behind the players as it is for any spectator." actions={all}>
      <Card title={host ? `Running on ${host}` : 'Running'}>
        <Table rows={list.value?.matches} columns={COLUMNS} empty="No match is running." of={list} />
      </Card>
    </Page>
  );
}

function Players({ of: { players, seats } }: { of: Match }): JSX.Element {
  return (
    <>
      {players.map(({ player_id: id, name }, index) => (
        <Fragment key={id}>{index > 0 && ', '}<PlayerLink id={id} name={name} /></Fragment>
      ))}
      <span class="hint"> ({players.length} of {seats})</span>
    </>
  );
}

function Actions({ of: { id, open, outside } }: { of: Match }): JSX.Element {
  return (
    <div class="buttons">
      {open && !outside && <ReplayLink id={id} time="live">Watch</ReplayLink>}
      <Question
        label="End"
        title="End this match?"
        answer="End the match"
        class="small danger"
        needs="DELETE /v1/admin/matches/{id}"
        done="The match is ended."
        run={() => call('DELETE /v1/admin/matches/{id}', { id })}
      >
        <p>Its players are told, and go back to the lobby. It is void: nobody is paid, rated or punished.</p>
      </Question>
    </div>
  );
}
