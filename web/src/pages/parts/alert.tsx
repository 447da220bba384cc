import type { JSX } from 'preact';
import type { Problem } from '../../sdk/problem';
import { explain } from '../problems';
import { t } from '../texts';

export function Alert({ problem, onRetry }: { problem: Problem | null; onRetry?: () => void }): JSX.Element | null {
  if (!problem) return null;
  return (
    <div class="alert" role="alert">
      <p><bdi>{explain(problem)}</bdi></p>
      {problem.reload && <button type="button" class="button" onClick={() => location.reload()}>{t('Reload')}</button>}
      {!problem.reload && onRetry && <button type="button" class="button" onClick={onRetry}>{t('Try again')}</button>}
    </div>
  );
}

export function Offline(): JSX.Element {
  return <p class="strip" role="status">{t('You are offline. Reconnecting…')}</p>;
}
