/** A replay's marks, as the timeline shows them. */
import type { Mark } from '../../sdk/replay/protocol';
import type { Player } from '../../sdk/view';
import { t } from '../texts';
import { titleOf } from '../wording';

/** Where two are too near to tell apart, the later kind here is shown. */
const KINDS = ['other', 'kill', 'capture', 'multi_kill', 'bookmark'] as const;
const PLACES = 240;
const LONGEST_LABEL = 240;

export interface Moment {
  readonly tick: number;
  readonly kind: (typeof KINDS)[number];
  readonly label: string;
  /** Whose doing it was. */
  readonly seat: number | null;
}

/** In the order of their ticks. */
export function momentsOf(marks: readonly Mark[], roster: readonly Player[]): Moment[] {
  const nameOf = (seat: number | null): string | undefined => (seat === null ? undefined : roster[seat]?.name);
  const momentOf = (mark: Mark): Moment[] => {
    if (mark.type !== 'bookmark' && mark.type !== 'highlight') return [];
    const [{ tick }, actor] = [mark, nameOf(mark.seat)];
    const seat = actor ? mark.seat : null;
    const credited = (deed: string): string => (actor ? t('{deed} by {actor}', { deed, actor }) : deed);
    if (mark.type === 'bookmark') {
      const label = `${credited(t('Bookmark'))}${mark.note && `: ${mark.note}`}`;
      return [{ tick, seat, kind: 'bookmark', label: label.slice(0, LONGEST_LABEL) }];
    }
    const victim = nameOf(mark.victim);
    const deed = credited(titleOf(mark.name));
    const label = victim ? t('{deed} against {victim}', { deed, victim }) : deed;
    const kind = KINDS.find((known) => known === mark.name && known !== 'bookmark') ?? 'other';
    return [{ tick, seat, kind, label: label.slice(0, LONGEST_LABEL) }];
  };
  return marks.flatMap(momentOf).sort((a, b) => a.tick - b.tick);
}

/** No more than a timeline has room for. */
export function thinned(moments: readonly Moment[], [first, last]: readonly [number, number]): Moment[] {
  const places = new Map<number, Moment>();
  for (const moment of moments.filter(({ tick }) => tick >= first && tick <= last)) {
    const place = Math.round(((moment.tick - first) / Math.max(last - first, 1)) * PLACES);
    const rival = places.get(place);
    if (!rival || KINDS.indexOf(moment.kind) > KINDS.indexOf(rival.kind)) places.set(place, moment);
  }
  return [...places.values()];
}
