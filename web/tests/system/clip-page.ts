/** The clip dialog over a game of plain colours, which survive an encoder. */
import { h, render } from 'preact';
import { ClipDialog } from '../../src/pages/viewer/clip-dialog';
import '../../src/pages/styles/base.css';
import '../../src/pages/styles/controls.css';
import { qualityOf } from '../../src/sdk/quality/tiers';
import type { Frame, GameModule } from '../../src/sdk/view';
import { ENGLISH } from '../unit/english';

/** The picture reddens with the tick. The HUD is a green label at the top left, and a blue canvas at the top right. */
const game: GameModule = {
  interfaceVersion: 1,
  about: { title: 'Colours', tagline: '' },
  mount({ root }) {
    const add = <Tag extends 'canvas' | 'div' | 'style'>(tag: Tag) => root.appendChild(document.createElement(tag));
    const [picture, label, map] = [add('canvas'), add('div'), add('canvas')];
    root.className = 'colours';
    add('style').textContent = `
      .colours { background: white }
      .colours > * { position: absolute; top: 0; width: 25%; height: 25% }
      .colours > :first-child { width: 100%; height: 100% }
      .colours > div { background: lime }
      .colours > div + canvas { right: 0 }`;
    label.textContent = '<b>&\u0001\uD800';
    const [gl, pen] = [picture.getContext('webgl2'), map.getContext('2d')];
    if (!gl || !pen) throw new Error('no canvas');
    pen.fillStyle = 'blue';
    pen.fillRect(0, 0, map.width, map.height);
    return {
      draw({ tick }) {
        gl.clearColor(tick / 30, 0, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
      },
      input: () => null,
      dispose: () => undefined,
    };
  },
};

const frameAt = (tick: number) => ({ tick, watching: null }) as Frame;
const replay = { first: 0, last: 9000, now: 0, tickRate: 30, name: 'colours' };
const onClose = (): void => render(null, document.body);
const quality = qualityOf({ tier: 'uld', off: [] });
const flag = <Value>(_: string, value: Value) => value;
const supplies = { texts: ENGLISH, assets: { file: () => null }, flag, track: () => undefined };
render(h(ClipDialog, { game, content: null, quality, supplies, frameAt, ...replay, onClose }), document.body);
