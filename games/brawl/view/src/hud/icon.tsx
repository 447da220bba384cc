import type { JSX } from 'preact';
import { outlineOf } from '../icons';

export function Icon({ name }: { name: string }): JSX.Element {
  return <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={outlineOf(name)} /></svg>;
}
