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
  battle: 'M12 2v6M12 16v6M2 12h6M16 12h6M12 5a7 7 0 100 14 7 7 0 000-14z',
  hangar: 'M3 20V10l9-6 9 6v10zM8 20v-8h8v8M8 16h8',
  shop: 'M5 8h14l1 12H4zM9 11V7a3 3 0 016 0v4',
  league: 'M7 4h10v6a5 5 0 01-10 0zM7 6H4v2a3 3 0 003 3M17 6h3v2a3 3 0 01-3 3M12 15v5M8 20h8',
  rooms: 'M6 20V4h12v16M3 20h18M14.5 11.5v1.5',
  replays: 'M3 5h18v14H3zM10 9v6l5-3z',
  settings: 'M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 100 6 3 3 0 000-6zM8 14a3 3 0 100 6 3 3 0 000-6z',
  pin: 'M9 4h6l-1 6 4 4H6l4-4zM12 14v7',
  plus: 'M12 6v12M6 12h12',
  close: 'M7 7l10 10M17 7L7 17',
  clan: 'M6 3h12v18l-6-4-6 4zM9.5 11L12 8l2.5 3',
  chat: 'M4 5h16v11h-9l-4 4v-4H4z',
  friends: 'M9 5a3 3 0 100 6 3 3 0 000-6zM3 20a6 6 0 0112 0M16 5a3 3 0 010 6M18 15a6 6 0 013 5',
  inbox: 'M3 6h18v13H3zM3 7l9 7 9-7',
  send: 'M4 4l17 8-17 8 3-8zM7 12h6',
  options: 'M5 11v2M12 11v2M19 11v2',
  medal: 'M12 3a6 6 0 100 12 6 6 0 000-12zM8.5 14L7 21l5-2.5 5 2.5-1.5-7',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true" data-icon={name}>
      <path d={PATHS[name]} />
    </svg>
  );
}
