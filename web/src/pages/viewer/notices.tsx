import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { explain } from '../problems';
import { t, tn } from '../texts';
import { clockOf } from '../wording';
import type { Feed } from './feed';
import type { Screening } from './screening';

/** Seconds: how long a bookmark's note shows on either side of it, and how far back still counts as live. */
const NOTE_SPAN = 3;
const LIVE_SPAN = 12;
const LISTED_DAMAGE = 3;

interface Props {
  readonly feed: Feed;
  readonly screening: Screening;
}

/** What the watcher should know, over the foot of the picture. */
export function Notices({ feed, screening }: Props): JSX.Element {
  const { playhead, moments } = screening;
  const bookmark = useComputed(() => {
    const [now, span] = [playhead.tick.value, NOTE_SPAN * playhead.tickRate];
    return moments.value.find(({ kind, tick }) => kind === 'bookmark' && Math.abs(tick - now) <= span)?.label;
  }).value;
  const setback = feed.setback.value;
  return (
    <div class="notices">
      <Damage screening={screening} />
      {screening.inGap.value && <p role="status">{t('This part of the match is missing.')}</p>}
      {bookmark && <p role="status"><bdi>{bookmark}</bdi></p>}
      {setback && <p role="status">{explain(setback)}</p>}
      {playhead.growing.value && <Live feed={feed} screening={screening} />}
    </div>
  );
}

function Live({ feed, screening }: Props): JSX.Element {
  const { tick, range, tickRate } = screening.playhead;
  const isBehind = useComputed(() => range.value[1] - tick.value > LIVE_SPAN * tickRate).value;
  return (
    <p class="live-notice">
      <span class="live">{t('Live')}</span>
      {t('Delayed by at least {delay}', { delay: clockOf(feed.summary.value?.delay_seconds ?? 0) })}
      {isBehind && <button type="button" onClick={() => screening.catchUp()}>{t('Catch up')}</button>}
    </p>
  );
}

function Damage({ screening }: { screening: Screening }): JSX.Element | null {
  const [dismissed, setDismissed] = useState(false);
  const { damage } = screening.survey.value;
  if (dismissed || damage.length === 0) return null;
  const causes = damage.slice(0, LISTED_DAMAGE).map(({ offset, cause }) => {
    return t('at byte {offset}, {cause}', { offset: String(offset), cause });
  });
  const unlisted = damage.length - LISTED_DAMAGE;
  const more = unlisted > 0 ? [tn('{count} more place', '{count} more places', unlisted)] : [];
  return (
    <p class="damage" role="status">
      {t('This file is damaged: {causes}. The rest plays.', { causes: [...causes, ...more].join('; ') })}
      <button type="button" onClick={() => setDismissed(true)}>{t('Dismiss')}</button>
    </p>
  );
}
