import type { JSX } from 'preact';
import { Problem, Refusal } from '../../../sdk/services';
import type { Client, Friend } from '../../../sdk/services';
import { go } from '../../navigation';
import { Action } from '../../parts/action';

/** Opens a friend's battle in the viewer, through their eyes and behind the server's delay. */
export function Watch({ client, friend }: { client: Client; friend: Friend }): JSX.Element | null {
  const id = friend.replay_id;
  if (id === null) return null;
  const watch = async (): Promise<void> => {
    const { game, players } = await client.call('GET /v1/replays/{id}', { id }).catch((error: unknown) => {
      const isEarly = error instanceof Refusal && error.status === 404;
      throw isEarly ? new Problem('The match has only just begun. Try again in a few seconds.') : error;
    });
    const seat = players.find(({ player_id }) => player_id === friend.player_id)?.seat;
    go({ page: 'replay', id, game, cue: { time: 'live', seat } });
  };
  return <Action label={`Watch ${friend.name}`} run={watch}>Watch</Action>;
}
