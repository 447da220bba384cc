import type { JSX } from 'preact';
import mark from './mark.svg?inline';

export function Brand(): JSX.Element {
  return (
    <span class="brand">
      <img src={mark} alt="" width="28" height="28" />
      Matchlock
    </span>
  );
}
