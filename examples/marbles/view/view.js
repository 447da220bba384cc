// Draws the race from the poses that the rules copy out of Rapier, on the level's own mesh.
import { mountHud } from './hud.js';
import { readLevel } from './level.js';
import { Painter } from './painter.js';
import { crate, marble, pointer } from './shapes.js';
import { orbit, placement } from './space.js';

/** @typedef {{ position: import('./space.js').Vec3, rotation: import('./space.js').Quat }} Pose */
/** @typedef {{ marbles: { seat: number, pose: Pose, gates: number }[], crates: { pose: Pose }[] }} World */
/** @typedef {{ laps: number, marble_radius: number, crate_size: number }} Rules */
/**
 * @typedef {object} Types
 * @property {World} world
 * @property {{ push: { x: number, y: number } }} input
 * @property {{ type: 'lap' | 'fall', seat: number }} event
 * @property {{ rules: Rules, level: { name: string, bytes: Uint8Array } }} content
 */

const COLOURS = [[20, 110, 255], [255, 60, 120], [40, 200, 80], [160, 80, 255]];
const GOLD = [1.6, 1.0, 0.05];
/** The camera never turns, so that up on the screen is always the same push. */
const GAZE = { yaw: 0, pitch: -0.8, zoom: 1 };
/** In metres. */
const [CHASE, SHADOW_MARGIN] = [22, 10];

export const interfaceVersion = 1;

/** @type {import('matchlock/view').About} */
export const about = {
  title: 'Marbles',
  tagline: 'Roll past each gold pointer, through whatever is in the way.',
  controls: { keyboard: [['W A S D', 'Roll'], ['Arrows', 'Roll']] },
  cameras: { space: 'solid', speed: 20 },
};

/** @type {import('matchlock/view').GameModule<Types>['mount']} */
export function mount(stage) {
  const { root, content: { rules, level } } = stage;
  const canvas = root.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'display: block; width: 100%; height: 100%';
  const { corners, gates } = readLevel(level.bytes);
  const reach = Math.max(...gates.map(({ x, y, z }) => Math.hypot(x, y, z))) + SHADOW_MARGIN;
  const painter = new Painter(canvas, stage.quality, reach);
  const [course, box, arrow] = [painter.upload(corners), painter.upload(crate()), painter.upload(pointer(GOLD))];
  const balls = COLOURS.map((colour) => painter.upload(marble(colour.map((part) => (part / 255) ** 2.2))));
  const colours = COLOURS.map((colour) => `rgb(${colour.join()})`);
  const showHud = mountHud(root, { laps: rules.laps, gates: gates.length, colours });

  /** @type {Set<string>} */
  const keys = new Set();
  const listening = new AbortController();
  addEventListener('keydown', ({ code, target }) => {
    if (!(target instanceof Element && target.closest('dialog'))) keys.add(code);
  }, listening);
  addEventListener('keyup', ({ code }) => keys.delete(code), listening);
  addEventListener('blur', () => keys.clear(), listening);
  /** @type {(...codes: string[]) => number} */
  const held = (...codes) => Number(codes.some((code) => keys.has(code)));

  /** @type {(pose: Pose, size: number) => DOMMatrix} */
  const sized = ({ position, rotation }, size) => placement(position, rotation).scale3d(size);
  let eye = orbit({ x: 0, y: 0, z: 0 }, GAZE, reach * 2);

  return {
    draw(frame) {
      const { marbles, crates } = frame.world;
      /** @type {import('./painter.js').Thing[]} */
      const things = [{ mesh: course, transform: new DOMMatrix() }];
      for (const { pose } of crates) things.push({ mesh: box, transform: sized(pose, rules.crate_size) });
      for (const { seat, pose } of marbles) {
        things.push({ mesh: balls[seat] ?? box, transform: sized(pose, 2 * rules.marble_radius), isRound: true });
      }
      const own = marbles[frame.seat ?? -1];
      const gate = own && gates[own.gates % gates.length];
      if (gate) things.push({ mesh: arrow, transform: hovering(gate, frame.tick / frame.tickRate) });

      eye = eyeFor(frame, reach);
      painter.paint(things, eye, stage.quality);
      showHud(frame);
    },
    input: () => ({
      push: {
        x: held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
        y: held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp'),
      },
    }),
    eye: () => eye,
    dispose() {
      listening.abort();
      painter.dispose();
    },
  };
}

/** @type {(place: import('./space.js').Vec3, seconds: number) => DOMMatrix} */
function hovering(place, seconds) {
  return placement(place).translate(0, 0.8 + 0.2 * Math.sin(4 * seconds)).rotate(0, 90 * seconds, 0).scale3d(1.5);
}

/**
 * An onlooker sees the whole course.
 * @type {(frame: import('matchlock/view').Frame<Types>, reach: number) => import('matchlock/view').Eye}
 */
function eyeFor({ world, seat, watching }, reach) {
  const camera = watching?.camera ?? { type: 'own' };
  if (camera.type === 'free') return camera;
  const followed = world.marbles[(camera.type === 'follow' ? camera.seat : seat) ?? -1];
  if (!followed) return orbit({ x: 0, y: 0, z: 3 }, GAZE, reach * 1.6);
  return orbit(followed.pose.position, camera.type === 'follow' ? camera : GAZE, CHASE);
}
