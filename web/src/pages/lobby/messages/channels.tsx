/** The list of the player's channels. */
import type { JSX } from 'preact';
import type { Channel } from '../../../sdk/services';
import type { Model } from '../../model';
import { Link } from '../../navigation';
import { Count } from '../../parts/count';
import { later, t } from '../../texts';
import { timeOf } from '../../wording';

type Entry = Pick<Channel, 'id' | 'kind' | 'name' | 'with' | 'joined' | 'unread' | 'updated_at'>;

const KINDS: Partial<Record<Channel['kind'], string>> = {
  clan: later('Clan'),
  party: later('Party'),
  room: later('Room'),
  team: later('Team'),
};

export function hasEnded({ kind, joined }: Entry): boolean {
  return !joined && kind !== 'public' && kind !== 'direct';
}

export function nameOf({ client }: Model, { id, kind, name, with: other }: Entry): string {
  const clan = client.social.membership.value?.clan;
  if (name !== null) return kind === 'public' ? t(name) : name;
  return other?.name ?? (clan?.chat === id ? clan.name : t(KINDS[kind] ?? 'Chat'));
}

/** The player's own, and the game's public ones that they have not joined. */
export function entriesOf({ client, game }: Model): Entry[] {
  const own = client.social.chat.channels.value ?? [];
  const offered = (game.value?.services.social.channels ?? []).map(({ id, name }): Entry => {
    return { id, name, kind: 'public', with: null, joined: false, unread: 0, updated_at: null };
  });
  return [...own, ...offered.filter(({ id }) => !own.some((channel) => channel.id === id))];
}

export function ChannelList({ model, current }: { model: Model; current: string | undefined }): JSX.Element {
  const entries = entriesOf(model);
  const groups = {
    [t('Your groups')]: entries.filter(({ kind, joined }) => joined && kind !== 'public' && kind !== 'direct'),
    [t('Public')]: entries.filter(({ kind }) => kind === 'public'),
    [t('Direct')]: entries.filter(({ kind }) => kind === 'direct'),
    [t('Ended')]: entries.filter(hasEnded),
  };
  return (
    <nav class="panel channels" aria-label={t('Channels')}>
      {Object.entries(groups).filter(([, group]) => group.length > 0).map(([title, group]) => (
        <div key={title}>
          <h2 class="caption">{title}</h2>
          {group.map((entry) => (
            <Link key={entry.id} to={{ page: 'chat', subject: entry.id }} current={entry.id === current}>
              <bdi>{nameOf(model, entry)}</bdi>
              <small>{noteOn(entry)}</small>
              <Count of={entry.joined ? entry.unread : 0} />
            </Link>
          ))}
        </div>
      ))}
    </nav>
  );
}

function noteOn({ kind, joined, updated_at }: Entry): string | null {
  if (kind === 'public' && !joined) return t('Not joined');
  return updated_at === null ? null : timeOf(updated_at);
}
