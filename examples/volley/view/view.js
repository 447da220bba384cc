// What the platform loads. The picture is in beach.js, the text over it in hud.js, and the input in controls.js.

import { drawBeach } from './beach.js';
import { listen } from './controls.js';
import { addHud } from './hud.js';

/** @import { Abilities } from 'matchlock/ability' */
/** @import { Event, Input, World } from './schema.js' */
/** @typedef {{ goal: number, court: { half_width: number, net_height: number }, ball: { radius: number } }} Balance */
/** @typedef {{ balance: Balance, abilities: Abilities }} Content */
/** @typedef {{ world: World, input: Input, event: Event, content: Content }} Types */
/** @typedef {import('matchlock/view').Frame<Types>} Frame */

export const interfaceVersion = 1;

/** @type {import('matchlock/view').About} */
export const about = {
  title: 'Volley',
  tagline: 'Set it up, jump at the net, and spike it into the sand.',
  controls: {
    keyboard: [['A D', 'Run'], ['W', 'Jump'], ['S', 'Dive']],
    touch: [['◀ ▶', 'Run'], ['▲', 'Jump'], ['Dive', 'Dive']],
  },
};

/** @type {import('matchlock/view').GameModule<Types>['mount']} */
export function mount(stage) {
  const { root, content } = stage;
  const canvas = root.appendChild(document.createElement('canvas'));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
  const drawHud = addHud(root, content);
  const listening = new AbortController();

  return {
    draw(frame) {
      const { tier, resolution } = stage.quality;
      const density = (tier === 'uld' ? 1 : Math.min(devicePixelRatio, 2)) * resolution;
      const [width, height] = [Math.round(root.clientWidth * density), Math.round(root.clientHeight * density)];
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      drawBeach(pen, frame, content.balance);
      drawHud(frame);
    },
    input: listen(root, listening.signal),
    dispose: () => listening.abort(),
  };
}
