import type { JSX } from 'preact';

const PATHS = {
  back: 'M15 5l-7 7 7 7',
  play: 'M8 5v14l11-7z',
  pause: 'M7 5h2v14H7zM15 5h2v14h-2z',
  stepBack: 'M18 7v10M13 7l-5 5 5 5',
  stepOn: 'M6 7v10M11 7l5 5-5 5',
  reverse: 'M11 7v10l-7-5zM20 7v10l-7-5z',
  previous: 'M8 8l-4 4 4 4M16 8l4 4-4 4-4-4z',
  next: 'M16 8l4 4-4 4M8 8l4 4-4 4-4-4z',
  more: 'M4 6h16M4 12h16M4 18h16',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true" data-icon={name}>
      <path d={PATHS[name]} />
    </svg>
  );
}
