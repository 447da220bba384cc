/** What the pages of errors and logs share. */
import type { JSX } from 'preact';
import type { Reply } from '../api';
import { Badge, Facts } from '../parts/layout';
import { PlayerLink, ReplayLink, When } from '../parts/links';

export type Group = Reply<'GET /v1/admin/errors'>['groups'][number];
export type Witness = Omit<Reply<'GET /v1/admin/logs'>['logs'][number], 'id' | 'test' | 'bytes'>;

export const KINDS = { exception: 'Exception', panic: 'Panic', freeze: 'Freeze' } as const;

const KIND_TONES = { exception: 'warning', panic: 'bad', freeze: 'info' } as const;

export function Badges({ of: { kind, state } }: { of: Group }): JSX.Element {
  return (
    <span class="error-badges">
      <Badge tone={KIND_TONES[kind]}>{KINDS[kind]}</Badge>
      {state === 'resolved' && <Badge tone="good">Resolved</Badge>}
      {state === 'returned' && <Badge tone="bad">Came back</Badge>}
    </span>
  );
}

export function releaseName({ release, version, build }: Witness['release']): string {
  const shortBuild = /^[\da-f]{9,}$/.test(build) ? build.slice(0, 8) : build;
  return [release.slice(0, 8), `v${version}`, build && `build ${shortBuild}`].filter(Boolean).join(' · ');
}

export function Sender({ of: { player } }: { of: Witness }): JSX.Element {
  return player ? <PlayerLink id={player.player_id} name={player.name} /> : <span class="hint">Not signed in</span>;
}

export function Moment({ of: { match_id, tick } }: { of: Witness }): JSX.Element {
  if (!match_id) return <span class="hint">None</span>;
  const words = typeof tick === 'number' ? `Replay at tick ${tick}` : 'Replay';
  return <ReplayLink id={match_id} tick={tick ?? undefined}>{words}</ReplayLink>;
}

export function Circumstances({ of }: { of: Witness }): JSX.Element {
  return (
    <Facts
      of={[
        ['When', <When at={of.at} />],
        ['Player', <Sender of={of} />],
        ['Match', <Moment of={of} />],
        ['Release', <code>{releaseName(of.release)}</code>],
        ['Device', <bdi>{of.device || 'Unknown'}</bdi>],
      ]}
    />
  );
}
