import type { JSX } from 'preact';
import type { Model } from '../model';
import { Link } from '../navigation';
import { isTestRealm, plainName } from '../realms';
import { t } from '../texts';
import { measureOf, tierName } from '../wording';
import './release-notices.css';

/** Which realm the player is in, and what is being downloaded. */
export function ReleaseNotices({ model }: { model: Model }): JSX.Element {
  const game = model.picked.value;
  return (
    <>
      {game !== null && isTestRealm(game) && (
        <section class="strip" aria-label={t('Test realm')}>
          <p>{t('This is the test realm. Your wallet, items and rating here are separate from the live game.')}</p>
          <Link to={{ page: 'play', game: plainName(game) }} class="button">{t('Back to the live game')}</Link>
        </section>
      )}
      <Downloads model={model} />
    </>
  );
}

function Downloads({ model }: { model: Model }): JSX.Element | null {
  const progress = model.editions.progress.value;
  if (!progress) return null;
  const { tier, done, total } = progress;
  const awaited = model.game.value ? t('Downloading an update') : t('Downloading the game');
  const label = tier === null ? awaited : t('Downloading graphics: {tier}', { tier: tierName(tier) });
  const sizeOf = (bytes: number): string => measureOf(bytes / 1e6, 'megabyte', 1);
  return (
    <div class="downloads">
      <progress aria-label={label} max={total} value={done} />
      <p class="note">
        <span>{label}</span>
        <span>{t('{done} of {total}', { done: sizeOf(done), total: sizeOf(total) })}</span>
      </p>
    </div>
  );
}
