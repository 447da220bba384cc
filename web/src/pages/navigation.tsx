/** Moves between pages without loading any. A place that names no game is in the present one. */
import { signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { addressOf, placeOf } from './address';
import type { Place } from './address';

export const place = signal<Place>(placeOf(location.search));

addEventListener('popstate', () => (place.value = placeOf(location.search)));

export function go(to: Place): void {
  const address = addressOf(whole(to));
  if (address !== location.pathname + location.search) history.pushState(null, '', address);
  place.value = whole(to);
}

/** Goes somewhere that Back does not stop at. */
export function replace(to: Place): void {
  history.replaceState(null, '', addressOf(whole(to)));
  place.value = whole(to);
}

function whole(to: Place): Place {
  return { ...to, game: to.game ?? place.value.game };
}

interface Props {
  readonly to: Place;
  readonly class?: string;
  readonly label?: string;
  /** Whether it leads to what is shown. */
  readonly current?: boolean;
  readonly children: ComponentChildren;
}

export function Link({ to, class: name, label, current, children }: Props): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  };
  const state = { 'aria-label': label, 'aria-current': current ? 'page' : undefined } as const;
  return <a href={addressOf(whole(to))} class={name} title={label} {...state} onClick={follow}>{children}</a>;
}
