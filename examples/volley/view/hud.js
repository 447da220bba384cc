// The score, the ability and the touch buttons.

import { ABILITY_STYLE, abilityWidget, readAbility } from 'matchlock/ability';
import { COLOURS } from './beach.js';

/** @import { Content, Frame } from './view.js' */

const STYLE = `
  .volley { position: absolute; inset: 0; color: #fff; font: 800 clamp(14px, 2.8vmin, 24px) system-ui; }
  .volley { touch-action: none; user-select: none; }
  canvas:has(~ .volley) { position: absolute; width: 100%; height: 100%; }
  .volley > * { position: absolute; inset-inline: 0; display: flex; justify-content: center; }
  .volley [hidden] { display: none; }
  .volley-score { top: 0.4em; gap: 0.15em; font-size: 2em; }
  .volley-score > * { width: 1.6em; border-radius: 0.3em; text-align: center; }
  .volley-call { top: 22%; font-size: 2.6em; text-shadow: 0 0.06em #2a1b3d; }
  .volley-controls { bottom: 0.6em; gap: 0.5em; padding-inline: 1em; }
  .volley-controls > * { display: grid; place-items: center; min-width: 4.4em; height: 4em; }
  .volley-controls > * { border-radius: 1em; background: #2a1b3dcc; }
  .volley .ability { width: 6.5em; margin-inline: 0.8em; }
  .volley .ability[data-ready] { color: gold; }
  .volley .ability[data-ready] .ability-name { display: none; }
  .volley [data-control=right] { margin-right: auto; }
  @media not (any-pointer: coarse) { .volley [data-control]:not([data-control=dive]) { display: none; } }
`;

/** @type {(root: HTMLElement, content: Content) => (frame: Frame) => void} */
export function addHud(root, content) {
  add(root, 'style', { textContent: ABILITY_STYLE + STYLE });
  const hud = add(root, 'div', { className: 'volley' });
  const board = add(hud, 'div', { className: 'volley-score' });
  const scores = COLOURS.map((colour) => add(board, 'div', { style: `background: ${colour}` }));
  const call = add(hud, 'div', { className: 'volley-call' });
  const controls = add(hud, 'div', { className: 'volley-controls' });
  for (const [control, textContent] of Object.entries({ left: '◀', right: '▶', dive: '', jump: '▲' })) {
    add(controls, 'div', { textContent }).dataset.control = control;
  }
  const showAbility = abilityWidget(/** @type {HTMLElement} */ (controls.querySelector('[data-control=dive]')));

  return (frame) => {
    hud.hidden = frame.watching?.hud === false;
    scores.forEach((score, team) => (score.textContent = `${frame.world.score[team]}`));
    call.textContent = callOf(frame, content.balance.goal);

    const me = frame.world.players.find(({ seat }) => seat === frame.seat);
    const ability = me && readAbility(content.abilities, me.ability, me.drawnAt, frame.tickRate);
    controls.hidden = !ability || frame.watching !== null;
    if (ability) showAbility(ability);
  };
}

/** What the referee says. @type {(frame: Frame, goal: number) => string} */
function callOf({ secondsToStart, events, world }, goal) {
  if (secondsToStart > 0) return `${Math.ceil(secondsToStart)}`;
  const { event } = events.find(({ event, age }) => event.type === 'point' && age < 1.2) ?? {};
  if (event?.type !== 'point' || world.score.includes(goal)) return '';
  if (world.score[event.team] === goal - 1) return 'Match point';
  return event.spike ? 'Spike!' : 'Point';
}

/** @type {(parent: HTMLElement, tag: string, properties: object) => HTMLElement} */
function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}
