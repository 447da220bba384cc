/** What has happened in a channel since the server last counted its unread messages. */
import type { Channel, Message } from '../types';

/** The server counts no further. */
const MOST_UNREAD = 999;

export interface Tally {
  readonly newest: number;
  readonly updatedAt: number;
  /** The ids of others' messages. */
  readonly others: readonly number[];
  /** How far the player has read, which the server may not know yet. */
  readonly read: number;
}

export const NO_TALLY: Tally = { newest: 0, updatedAt: 0, others: [], read: 0 };

export function withMessage(tally: Tally, message: Message, counts: boolean): Tally {
  const id = Number(message.id);
  const others = tally.others.filter((other) => other !== id);
  if (counts && !message.deleted) others.push(id);
  return {
    newest: Math.max(tally.newest, id),
    updatedAt: Math.max(tally.updatedAt, message.sent_at),
    others: others.slice(-MOST_UNREAD),
    read: tally.read,
  };
}

/** A message may be both in the server's count and in the tally, since a push can overtake a reply. */
export function counted(channel: Channel, tally: Tally | undefined): Channel {
  if (!tally) return channel;
  const [listed, read] = [Number(channel.newest), Math.max(Number(channel.last_read), tally.read)];
  const earlier = Math.min(channel.unread, Math.max(listed - read, 0));
  const later = tally.others.filter((id) => id > listed && id > read).length;
  return {
    ...channel,
    unread: Math.min(earlier + later, MOST_UNREAD),
    last_read: String(read),
    newest: String(Math.max(listed, tally.newest)),
    updated_at: tally.newest > listed ? tally.updatedAt : channel.updated_at,
  };
}
