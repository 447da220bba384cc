import type { JSX } from 'preact';
import { Action } from '../../parts/action';
import { useClock } from '../../parts/clock';
import { PagedList, usePaged } from '../../parts/fetching';
import { Field, Form, Select } from '../../parts/form';
import { Panel } from '../../parts/panel';
import { t, tn } from '../../texts';
import { noteOf, titleOf } from '../../wording';
import type { Visit } from '../visit';
import { RoomPage } from './room';

/** Milliseconds. */
const REFRESH_PERIOD = 5000;

export function Rooms(visit: Visit): JSX.Element {
  const { room } = visit.activity;
  return room ? <RoomPage {...visit} room={room} /> : <Directory {...visit} />;
}

function fullnessOf(part: number, teams: readonly number[]): string {
  return tn('{part} of {count} player', '{part} of {count} players', teams.reduce((a, b) => a + b, 0), { part });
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
        <h1>{t('Rooms')}</h1>
        <p class="note">{t('Private matches with whoever you like. They pay nothing.')}</p>
      </hgroup>
      <div class="columns wide-first">
        <Panel title={t('Open rooms')}>
          <PagedList of={rooms} empty={t('Nobody has listed a room.')}>
            {rooms.value?.rooms.map(({ code, name, mode, members, teams, tuned }) => (
              <li key={code}>
                <div class="grow">
                  <strong><bdi>{name}</bdi></strong>
                  <small>{`${titleOf(mode)} · ${fullnessOf(members.length, teams)}`}</small>
                </div>
                {tuned && <span class="badge">{t('Changed balance')}</span>}
                <Action label={t('Join {name}', { name })} run={() => join(code)}>{t('Join')}</Action>
              </li>
            ))}
          </PagedList>
        </Panel>
        <div class="stack">
          <Panel title={t('Join by code')}>
            <Form inline action={t('Join')} run={(read) => join(read('code'))}>
              <Field label={t('Room code')} name="code" kind="code" />
            </Form>
          </Panel>
          <Panel title={t('New room')}>
            <Form action={t('Make the room')} class="primary" run={create}>
              <Field label={t('Room name')} name="name" optional />
              <Select
                label={t('Mode')}
                name="mode"
                options={online.map((mode) => [mode.name, `${titleOf(mode.name)} · ${noteOf(mode, modes)}`])}
              />
              <Select
                label={t('Open to')}
                name="access"
                options={[['code', t('Those with its code')], ['listed', t('Anyone')]]}
              />
            </Form>
          </Panel>
        </div>
      </div>
    </>
  );
}
