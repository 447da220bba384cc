import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { Problem, Refusal } from '../../../sdk/services';
import type { Client, Friend, ReplaySummary } from '../../../sdk/services';
import type { Model } from '../../model';
import { go } from '../../navigation';
import { Action } from '../../parts/action';
import { later, t } from '../../texts';

/** Milliseconds. */
const PAUSE = 1000;
const MOST_TRIES = 60;

/** Opens a friend's battle in the viewer, through their eyes and behind the server's delay. */
export function Watch({ model, friend }: { model: Model; friend: Friend }): JSX.Element | null {
  const id = friend.replay_id;
  const shown = useMemo(() => new AbortController(), [id]);
  useEffect(() => () => shown.abort(), [shown]);
  if (id === null) return null;
  const watch = async (): Promise<void> => {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const replay = await find(model.client, id);
      if (shown.signal.aborted) return;
      if (replay) {
        const seat = replay.players.find(({ player_id }) => player_id === friend.player_id)?.seat;
        go({ page: 'replay', id, game: replay.game, cue: { time: 'live', seat } });
        return;
      }
      model.tell(t('Waiting for the match to begin…'));
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
    throw new Problem(later('The match has not begun yet. Try again in a while.'));
  };
  return <Action label={t('Watch {name}', { name: friend.name })} run={watch}>{t('Watch')}</Action>;
}

/** Nothing is recorded until the countdown ends. */
function find(client: Client, id: string): Promise<ReplaySummary | null> {
  return client.call('GET /v1/replays/{id}', { id }).catch((error: unknown) => {
    if (error instanceof Refusal && error.status === 404) return null;
    throw error;
  });
}
