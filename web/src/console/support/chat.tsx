/** Reading any channel, and deleting from it. */
import type { JSX } from 'preact';
import { link, place } from '../address';
import { call } from '../api';
import type { Reply } from '../api';
import { Question } from '../parts/action';
import { useList, useReply } from '../parts/asking';
import { Badge, Card, Page } from '../parts/layout';
import { PlayerLink, When } from '../parts/links';
import { Table } from '../parts/table';
import type { Column } from '../parts/table';
import { Lookup } from './lookup';

type Channel = Reply<'GET /v1/admin/players/{id}/chat'>['channels'][number];
type Message = Reply<'GET /v1/admin/chat/{channel}/messages'>['messages'][number];

/** How many messages are shown before one that was reported. */
const RUN_UP = 10;

const CHANNELS: readonly Column<Channel>[] = [
  ['Channel', ({ id }) => <a href={link(['chat'], { channel: id })}><code>{id}</code></a>],
  ['Kind', ({ kind }) => kind],
  ['With', ({ with: other }) => other && <PlayerLink id={other.player_id} name={other.name} />],
  ['Last message', ({ updated_at: at }) => (at === null ? '–' : <When at={at} />), 'end'],
];

export function Chat(): JSX.Element {
  const { channel = 'global', at } = place.value.query;
  const after = at && `${Math.max(Number(at) - RUN_UP - 1, 0)}`;
  const list = useList('GET /v1/admin/chat/{channel}/messages', { channel, after });
  const columns: readonly Column<Message>[] = [
    ['When', ({ sent_at: sent }) => <When at={sent} />],
    ['From', ({ author }) => <PlayerLink id={author.player_id} name={author.name} />],
    ['Message', ({ id, text }) => (
      <p class="support-quote"><bdi>{text}</bdi> {id === at && <Badge tone="warning">reported</Badge>}</p>
    )],
    ['', (message) => <Delete of={message} />, 'end'],
  ];
  return (
    <Page title="Chat" about="A player’s page lists their channels.">
      <Lookup label="Another channel" action="Open" name="channel" />
      <Card title={channel} about={at ? 'Oldest first, from a little before the report.' : 'Newest first.'}>
        <Table rows={list.value?.messages} columns={columns} empty="It has no messages." of={list} />
      </Card>
    </Page>
  );
}

export function Channels({ id }: { id: string }): JSX.Element {
  const fetched = useReply('GET /v1/admin/players/{id}/chat', { id });
  return (
    <Card title="Channels">
      <Table rows={fetched.value?.channels} columns={CHANNELS} empty="They are in no channel." of={fetched} />
    </Card>
  );
}

function Delete({ of: { channel, id, text } }: { of: Message }): JSX.Element {
  return (
    <Question
      label="Delete"
      title="Delete this message for everyone?"
      class="small danger"
      needs="DELETE /v1/admin/chat/{channel}/messages/{id}"
      done="The message is deleted."
      run={() => call('DELETE /v1/admin/chat/{channel}/messages/{id}', { channel, id })}
    >
      <p class="support-quote"><bdi>{text}</bdi></p>
    </Question>
  );
}
