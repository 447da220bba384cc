/** Outlines on a grid of 24 by 24. */
const OUTLINES = {
  beam: 'M2 9h5v6H2zM7 12h15M11 8v8M15 9.5v5',
  cannon: 'M2 8h8v8H2zM10 10.5h9v3h-9M19 9h3v6h-3z',
  rockets: 'M7 5h10l4 2.5-4 2.5H7zM2 7.5h2M7 14h10l4 2.5-4 2.5H7zM2 16.5h2',
  missiles: 'M21 3l-1.5 6-8 8L7 12.5l8-8zM9 10.5H4M13.5 15v5M6.5 17.5 3 21',
  waves: 'M12 11v2M8.5 8a6 6 0 0 0 0 8M15.5 8a6 6 0 0 1 0 8M5.5 4.5a11 11 0 0 0 0 15M18.5 4.5a11 11 0 0 1 0 15',
  arc: 'M3 20Q10-8 19 17M14.5 14.5 19 17l2-5M13 21h9',
  loop: 'M4 9h11a5 5 0 0 1 0 10H8M9 4 4 9l5 5',
  chevrons: 'M3 5l6 7-6 7M9 5l6 7-6 7M15 5l6 7-6 7',
  shield: 'M12 2l8 3v7q0 7-8 10-8-3-8-10V5z',
  bolt: 'M14 2 4 14h7l-1 8 10-12h-7z',
  fire: 'M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14M12 1v7M12 16v7M1 12h7M16 12h7',
  reload: 'M19.5 14a8 8 0 1 1-1.5-7.5L20 9M20 3v6h-6',
  scoreboard: 'M3 20v-8h6V5h6v10h6v5zM9 12v8M15 15v5',
  sound: 'M3 9h4l5-4v14l-5-4H3zM16 9q2 3 0 6M19 6q4 6 0 12',
  muted: 'M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6',
} as const;

const SVG = 'http://www.w3.org/2000/svg';

export type IconName = keyof typeof OUTLINES;

export function isIconName(name: string): name is IconName {
  return Object.hasOwn(OUTLINES, name);
}

/** Adds an icon, and returns the function that changes it. */
export function addIcon(parent: Element, first: IconName): (name: IconName) => void {
  const icon = parent.appendChild(document.createElementNS(SVG, 'svg'));
  icon.setAttribute('viewBox', '0 0 24 24');
  icon.setAttribute('aria-hidden', 'true');
  const path = icon.appendChild(document.createElementNS(SVG, 'path'));
  const show = (name: IconName): void => {
    if (path.getAttribute('d') !== OUTLINES[name]) path.setAttribute('d', OUTLINES[name]);
  };
  show(first);
  return show;
}
