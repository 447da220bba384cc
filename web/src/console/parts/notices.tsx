/** A line at the foot of the window, which says how a change went. */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';

/** Milliseconds. */
const SHOWN_FOR = 6000;

const notice = signal<{ readonly text: string; readonly isFailure: boolean } | null>(null);

export function notify(text: string, isFailure = false): void {
  const shown = (notice.value = { text, isFailure });
  setTimeout(() => notice.value === shown && (notice.value = null), isFailure ? 2 * SHOWN_FOR : SHOWN_FOR);
}

export function Notices(): JSX.Element {
  const shown = notice.value;
  return (
    <div class="notices" role="status">
      {shown && <p class={shown.isFailure ? 'bad' : 'good'}>{shown.text}</p>}
    </div>
  );
}
