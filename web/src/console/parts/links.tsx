/** What many pages refer to. */
import type { ComponentChildren, JSX } from 'preact';
import { addressOf } from '../../pages/address';
import type { Cue } from '../../pages/address';
import { link } from '../address';
import { game } from '../api';
import { instant } from '../format';

export function PlayerLink({ id, name }: { id: string; name?: string | null }): JSX.Element {
  return <a href={link(['players', id])}>{name ? <bdi>{name}</bdi> : <code>{id}</code>}</a>;
}

/** Opens the viewer in a tab of its own, with the operator's right to see any replay. */
export function ReplayLink({ id, children, ...cue }: Cue & { id: string; children?: ComponentChildren }): JSX.Element {
  const address = `${addressOf({ page: 'replay', id, cue, game: game.value?.name })}&operator`;
  return <a href={address} target="_blank" rel="noreferrer">{children ?? 'Replay'}</a>;
}

/** `at` is in seconds since the Unix epoch. */
export function When({ at }: { at: number }): JSX.Element {
  return <time>{instant(at)}</time>;
}

/** The start of a hash, such as a release's id. */
export function Hash({ of }: { of: string }): JSX.Element {
  return <code title={of}>{of.slice(0, 8)}</code>;
}
