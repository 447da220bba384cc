import type { JSX } from 'preact';
import { Action } from '../../parts/action';
import { useClock } from '../../parts/clock';
import { PagedList, usePaged } from '../../parts/fetching';
import { Field, Form, Select } from '../../parts/form';
import { Panel } from '../../parts/panel';
import { noteOf, titleOf } from '../../wording';
import type { Visit } from '../visit';
import { RoomPage } from './room';

/** Milliseconds. */
const REFRESH_PERIOD = 5000;

export function Rooms(visit: Visit): JSX.Element {
  const { room } = visit.activity;
  return room ? <RoomPage {...visit} room={room} /> : <Directory {...visit} />;
}

function Directory({ model: { client, play }, game: { listing: { name: game, modes } } }: Visit): JSX.Element {
  const rooms = usePaged((paging) => client.call('GET /v1/rooms', { game, ...paging }), game, useClock(REFRESH_PERIOD));
  const join = (code: string): Promise<void> => client.act('POST /v1/room/join', { code });
  const create = (read: (field: string) => string): Promise<void> => {
    const room = { name: read('name').trim() || null, mode: read('mode'), listed: read('access') === 'listed' };
    return client.act('POST /v1/rooms', { game, region: play.region, ...room });
  };
  const online = modes.filter(({ local }) => !local);
  return (
    <>
      <hgroup>
        <h1>Rooms</h1>
        <p class="note">Private matches with whoever you like. They pay nothing.</p>
      </hgroup>
      <div class="columns wide-first">
        <Panel title="Open rooms">
          <PagedList of={rooms} empty="Nobody has listed a room.">
            {rooms.value?.rooms.map(({ code, name, mode, members, teams, tuned }) => (
              <li key={code}>
                <div class="grow">
                  <strong><bdi>{name}</bdi></strong>
                  <small>{`${titleOf(mode)} · ${members.length} of ${teams.reduce((a, b) => a + b, 0)} players`}</small>
                </div>
                {tuned && <span class="badge">Changed balance</span>}
                <Action label={`Join ${name}`} run={() => join(code)}>Join</Action>
              </li>
            ))}
          </PagedList>
        </Panel>
        <div class="stack">
          <Panel title="Join by code">
            <Form inline action="Join" run={(read) => join(read('code'))}>
              <Field label="Room code" name="code" kind="code" />
            </Form>
          </Panel>
          <Panel title="New room">
            <Form action="Make the room" class="primary" run={create}>
              <Field label="Room name" name="name" optional />
              <Select
                label="Mode"
                name="mode"
                options={online.map((mode) => [mode.name, `${titleOf(mode.name)} · ${noteOf(mode, modes)}`])}
              />
              <Select label="Open to" name="access" options={[['code', 'Those with its code'], ['listed', 'Anyone']]} />
            </Form>
          </Panel>
        </div>
      </div>
    </>
  );
}
