import type { JSX } from 'preact';
import { go, place, refine } from '../address';
import { call, download } from '../api';
import type { Reply } from '../api';
import { Action, Field, Question, Select } from '../parts/action';
import { Pending, useList, useReply } from '../parts/asking';
import { Badge, Card, Figures, Filters, Page } from '../parts/layout';
import { Hash, When } from '../parts/links';
import { Table } from '../parts/table';
import { Changes } from './changes';
import { saveFile } from './download';
import { CHANNELS, nameIn, refreshGames } from './realms';

type History = Reply<'GET /v1/admin/publications'>;
type Publication = History['publications'][number];

const FIGURES = [['Live', 'live'], ['Test realm', 'test'], ['Built in', 'built_in']] as const;
const LAST_VERSION = 2 ** 32 - 1;

export function ReleasesPage(): JSX.Element {
  const list = useList('GET /v1/admin/publications', {});
  const history = list.value;
  return (
    <Page title="Releases" about="A client has the newest publication for its version, or else what is built in.">
      {history && (
        <Figures of={FIGURES.map(([name, field]) => [name, history[field]?.slice(0, 8) ?? 'Closed'])} />
      )}
      <Card title="Publications">
        <Table
          of={list}
          rows={history?.publications}
          empty="Nothing has been published. Players have the content that the server started with."
          columns={[
            ['Release', ({ release }) => <Hash of={release} />],
            ['Note', ({ note }) => <bdi>{note}</bdi>],
            ['Channel', ({ channel }) => CHANNELS[channel]],
            ['Versions', versionsOf],
            ['By', ({ published_by: name }) => <bdi>{name}</bdi>],
            ['When', ({ published_at: at }) => <When at={at} />],
            ['State', (row) => history && <State of={row} history={history} />],
            ['', (row) => history && <Buttons of={row} history={history} />, 'end'],
          ]}
        />
      </Card>
      {history && history.publications.length > 0 && <Comparison history={history} />}
      <EditedFiles />
    </Page>
  );
}

interface RowProps {
  readonly of: Publication;
  readonly history: History;
}

function State({ of: { release, channel, rolled_back: isRolledBack }, history }: RowProps): JSX.Element | null {
  if (isRolledBack) return <Badge tone="bad">Rolled back</Badge>;
  return history[channel] === release ? <Badge tone="good">Current</Badge> : null;
}

function Buttons({ of, history }: RowProps): JSX.Element {
  const { id, release, channel, min_version, max_version } = of;
  const rollBack = async (): Promise<void> => {
    const now = await call('DELETE /v1/admin/publications/{id}', { id });
    if (now.release === null) go(['releases'], { game: nameIn('live') });
    await refreshGames();
  };
  const publish = (note: string) =>
    call('POST /v1/admin/publications', { game: nameIn('live'), release, min_version, max_version, note });
  return (
    <div class="buttons">
      {history.live && history.live !== release && (
        <Question
          label="Make live"
          title={`Publish ${release.slice(0, 8)} to the live game?`}
          class="small"
          needs="POST /v1/admin/publications"
          done="It is live."
          run={(read) => publish(read('note'))}
        >
          <Differences from={history.live} to={release} />
          <Field label="Note" name="note" kind="line" initial={of.note} optional />
        </Question>
      )}
      {!of.rolled_back && (
        <Question
          label="Roll back"
          title={`Roll back ${release.slice(0, 8)}?`}
          class="danger small"
          needs="DELETE /v1/admin/publications/{id}"
          done="It is rolled back."
          run={rollBack}
        >
          <p>
            {history[channel] === release
              ? 'Its clients get what they had before it. Running matches keep their balance.'
              : 'Only clients that still have it get what they had before. A later release keeps all that it has.'}
          </p>
        </Question>
      )}
    </div>
  );
}

function Comparison({ history: { publications, built_in: builtIn } }: { history: History }): JSX.Element {
  const ids = [...new Set([...publications.map(({ release }) => release), builtIn])];
  const { from = ids[1] ?? builtIn, to = ids[0] ?? builtIn } = place.value.query;
  const options = [...new Set([...ids, from, to])].map((id) => {
    const note = id === builtIn ? 'Built in' : publications.find(({ release }) => release === id)?.note;
    return [id, `${id.slice(0, 8)} ${note?.slice(0, 40) ?? ''}`] as const;
  });
  return (
    <Card title="Compare">
      <Filters>
        <Select label="From" options={options} value={from} onChoose={(id) => refine({ from: id, to })} />
        <Select label="To" options={options} value={to} onChoose={(id) => refine({ from, to: id })} />
      </Filters>
      <Differences from={from} to={to} />
    </Card>
  );
}

function Differences({ from, to }: { from: string; to: string }): JSX.Element {
  const reply = useReply('GET /v1/admin/differences', { from, to });
  return reply.value ? <Changes of={reply.value} /> : <Pending of={reply} />;
}

function EditedFiles(): JSX.Element {
  const reply = useReply('GET /v1/admin/sources', { edited: true });
  const rows = reply.value && [...reply.value.files, ...reply.value.removed.map((path) => ({ path, hash: null }))];
  return (
    <Card title="Edited files" about="Copy these into the content folder, or publishing it will undo them.">
      <Table
        of={reply}
        rows={rows ?? undefined}
        empty="This release has no edits."
        columns={[
          ['File', ({ path }) => <code>{path}</code>],
          ['', ({ path, hash }) => (hash ? <Download path={path} hash={hash} /> : <Badge>Removed</Badge>), 'end'],
        ]}
      />
    </Card>
  );
}

function Download({ path, hash }: { path: string; hash: string }): JSX.Element {
  const save = async (): Promise<void> => saveFile(path, await (await download(`/v1/files/${hash}`)).blob());
  return <Action label="Download" class="small" needs="GET /v1/admin/sources" run={save} />;
}

function versionsOf({ min_version: least, max_version: most }: Publication): string {
  if (least === most) return String(least);
  return most === LAST_VERSION ? `${least} and later` : `${least} to ${most}`;
}
