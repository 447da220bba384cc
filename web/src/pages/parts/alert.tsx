import type { JSX } from 'preact';
import type { Problem } from '../../sdk/problem';

export function Alert({ problem, onRetry }: { problem: Problem | null; onRetry?: () => void }): JSX.Element | null {
  if (!problem) return null;
  return (
    <div class="alert" role="alert">
      <p>{problem.message}</p>
      {problem.reload && <button type="button" class="button" onClick={() => location.reload()}>Reload</button>}
      {!problem.reload && onRetry && <button type="button" class="button" onClick={onRetry}>Try again</button>}
    </div>
  );
}

export function Offline(): JSX.Element {
  return <p class="strip" role="status">You are offline. Reconnecting…</p>;
}
