// The standings, and a line of news.

/** @typedef {import('matchlock/view').Frame<import('./view.js').Types>} Frame */

/** In seconds. */
const NEWS_LASTS = 1.5;

/** @type {(root: HTMLElement, race: { laps: number, gates: number, colours: string[] }) => (frame: Frame) => void} */
export function mountHud(root, { laps, gates, colours }) {
  const hud = add(root, 'position: absolute; inset: 0; color: white; font: 600 16px system-ui; pointer-events: none');
  const banner = add(hud, `position: absolute; top: 18%; width: 100%; text-align: center;
    font-size: min(12vmin, 72px); font-weight: 800; text-shadow: 0 2px 12px #10203899`);
  const table = add(hud, `position: absolute; top: 12px; right: 12px; padding: 8px 12px; border-radius: 8px;
    background: #102038cc; font-size: clamp(11px, 2.4vmin, 16px)`);
  const rows = colours.map(() => {
    const row = add(table, 'display: flex; gap: 0.6em; align-items: center; line-height: 1.7');
    const dot = add(row, 'width: 0.8em; height: 0.8em; border-radius: 50%');
    return { row, dot, name: add(row, 'flex: 1'), lap: add(row, 'font-variant-numeric: tabular-nums') };
  });
  /** @type {(passed: number) => number} */
  const lapOf = (passed) => Math.min(laps, Math.floor(passed / gates) + 1);

  return ({ world, roster, seat, events, secondsToStart, watching }) => {
    hud.hidden = watching?.hud === false;
    const order = world.marbles.toSorted((a, b) => b.gates - a.gates);
    rows.forEach(({ row, dot, name, lap }, place) => {
      const marble = order[place];
      if (!marble) return;
      row.style.opacity = seat === null || marble.seat === seat ? '1' : '0.7';
      dot.style.background = colours[marble.seat] ?? 'grey';
      name.textContent = roster[marble.seat]?.name ?? '';
      lap.textContent = `Lap ${lapOf(marble.gates)}/${laps}`;
    });

    const news = events.findLast(({ age, event }) => age < NEWS_LASTS && event.seat === seat)?.event;
    const passed = world.marbles[seat ?? -1]?.gates ?? 0;
    const lapNews = passed >= laps * gates ? 'Finish!' : `Lap ${lapOf(passed)}`;
    const said = news ? { lap: lapNews, fall: 'Off the edge!' }[news.type] : '';
    banner.textContent = secondsToStart > 0 ? `${Math.ceil(secondsToStart)}` : said;
  };
}

/** @type {(parent: HTMLElement, style: string) => HTMLElement} */
function add(parent, style) {
  const element = parent.appendChild(document.createElement('div'));
  element.style.cssText = style;
  return element;
}
