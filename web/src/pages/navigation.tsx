/** Moves between pages without loading any. */
import { signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { addressOf, placeOf } from './viewer/address';
import type { Place } from './viewer/address';

export const place = signal<Place>(placeOf(location.search));

addEventListener('popstate', () => (place.value = placeOf(location.search)));

export function go(to: Place): void {
  history.pushState(null, '', addressOf(to));
  place.value = to;
}

interface Props {
  readonly to: Place;
  readonly class?: string;
  readonly label?: string;
  readonly children: ComponentChildren;
}

export function Link({ to, class: name, label, children }: Props): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  };
  return <a href={addressOf(to)} class={name} aria-label={label} title={label} onClick={follow}>{children}</a>;
}
