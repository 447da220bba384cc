/** What players have reported, and what the server has flagged. */
import type { JSX } from 'preact';
import { link, place, refine } from '../address';
import { call } from '../api';
import type { Reply, Request } from '../api';
import { Field, Question, Select } from '../parts/action';
import { useList } from '../parts/asking';
import { Badge, Card, Filters, Page } from '../parts/layout';
import { PlayerLink, ReplayLink, When } from '../parts/links';
import { Table } from '../parts/table';
import type { Column } from '../parts/table';

type Report = Reply<'GET /v1/admin/reports'>['reports'][number];

/** Seconds. */
const REFRESH = 10;

const KINDS = [['', 'Reports and flags'], ['reports', 'Players’ reports'], ['flags', 'Cheat flags']] as const;
const STATES = [['', 'Open'], ['resolved', 'Resolved']] as const;

const COLUMNS: readonly Column<Report>[] = [
  ['When', ({ made_at: at }) => <When at={at} />],
  ['Player', ({ player, name }) => (
    <>
      <PlayerLink id={player.player_id} name={player.name} />
      {name !== player.name && <p class="hint">then <bdi>{name}</bdi></p>}
    </>
  )],
  ['Reason', ({ flag, reason }) => <Badge tone={flag ? 'bad' : 'warning'}>{reason}</Badge>],
  ['From', ({ flag, reporter }) => {
    if (reporter) return <PlayerLink id={reporter.player_id} name={reporter.name} />;
    return <span class="hint">{flag ? 'Server' : 'A deleted account'}</span>;
  }],
  ['Evidence', (report) => <Evidence of={report} />],
  ['', (report) => <div class="buttons"><Moment of={report} /><Resolve of={report} /></div>, 'end'],
];

export function Reports(): JSX.Element {
  const { kind = '', state = '' } = place.value.query;
  return (
    <Page title="Reports" about="From players and from the server, in every game.">
      <Filters>
        <Select label="Kind" options={KINDS} value={kind} onChoose={(chosen) => refine({ kind: chosen })} />
        <Select label="State" options={STATES} value={state} onChoose={(chosen) => refine({ state: chosen })} />
      </Filters>
      <Card title={state ? 'Resolved' : 'Open'}>
        <ReportList open={!state} flags={kind ? kind === 'flags' : undefined} />
      </Card>
    </Page>
  );
}

export function ReportList(filter: Request<'GET /v1/admin/reports'>): JSX.Element {
  const list = useList('GET /v1/admin/reports', filter, REFRESH);
  const columns = COLUMNS.filter(([heading]) => heading !== 'Player' || !filter.player_id);
  return <Table rows={list.value?.reports} columns={columns} empty="There are none." of={list} />;
}

function Evidence({ of: { comment, message_text: message, resolution } }: { of: Report }): JSX.Element {
  return (
    <div class="support-quote">
      <p dir="auto">{comment}</p>
      {message !== null && <p><span class="hint">They wrote:</span> <q><bdi>{message}</bdi></q></p>}
      {resolution !== null && <p><Badge tone="good">resolved</Badge> <bdi>{resolution}</bdi></p>}
    </div>
  );
}

/** Links to where it happened. */
function Moment({ of: { match_id: match, seat, tick, channel, message_id: message } }: { of: Report }): JSX.Element {
  return (
    <>
      {match !== null && seat !== null && <ReplayLink id={match} seat={seat} tick={tick ?? undefined} />}
      {channel !== null && <a href={link(['chat'], { channel, at: message ?? undefined })}>Chat</a>}
    </>
  );
}

function Resolve({ of: { id, resolution } }: { of: Report }): JSX.Element {
  return (
    <Question
      label={resolution === null ? 'Resolve' : 'Amend'}
      title="What was decided?"
      class="small"
      needs="PUT /v1/admin/reports/{id}"
      done="The report is resolved."
      run={(read) => call('PUT /v1/admin/reports/{id}', { id, resolution: read('resolution') })}
    >
      <Field label="Resolution, for operators alone" name="resolution" kind="line" initial={resolution ?? ''} />
    </Question>
  );
}
