// Draws a frame, and reads the controls. Save this file, and the page shows the change, even in a match.

/** @typedef {{ x: number, y: number }} Vec2 */
/** @typedef {{ seat: number, position: Vec2, score: number }} Player */
/**
 * The types of src/lib.rs. `cargo run -- types` prints them.
 * @typedef {object} Types
 * @property {{ players: Player[], coin: Vec2 }} world
 * @property {{ run: Vec2 }} input
 * @property {Vec2} event
 * @property {{ balance: { radius: number, goal: number } }} content
 */

const SIZE = 1000;
const COLOURS = ['#4db2ff', '#ff6b57'];

export const interfaceVersion = 1;

/** @type {import('matchlock/view').About} */
export const about = {
  title: 'My Game',
  tagline: 'Get to the coin first.',
  controls: { keyboard: [['W A S D', 'Run'], ['Arrows', 'Run']], touch: [['Drag', 'Run']] },
};

/** @type {import('matchlock/view').GameModule<Types>['mount']} */
export function mount({ root, content }) {
  const canvas = root.appendChild(document.createElement('canvas'));
  Object.assign(canvas, { width: SIZE, height: SIZE });
  canvas.style.cssText = 'width: 100%; height: 100%; object-fit: contain; background: #0e1620; touch-action: none';
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const listening = new AbortController();

  return {
    draw: (frame) => draw(pen, frame, content),
    input: listen(canvas, listening.signal),
    dispose: () => listening.abort(),
  };
}

/** @type {(canvas: HTMLElement, signal: AbortSignal) => () => Types['input']} */
function listen(canvas, signal) {
  const keys = new Set();
  addEventListener('keydown', ({ code }) => keys.add(code), { signal });
  addEventListener('keyup', ({ code }) => keys.delete(code), { signal });
  addEventListener('blur', () => keys.clear(), { signal });
  /** @type {(...codes: string[]) => number} */
  const held = (...codes) => Number(codes.some((code) => keys.has(code)));

  let [from, drag] = [{ x: 0, y: 0 }, { x: 0, y: 0 }];
  canvas.addEventListener('pointerdown', ({ x, y }) => (from = { x, y }), { signal });
  canvas.addEventListener('pointermove', ({ x, y, buttons }) => {
    if (buttons) drag = { x: (x - from.x) / 60, y: (y - from.y) / 60 };
  }, { signal });
  addEventListener('pointerup', () => (drag = { x: 0, y: 0 }), { signal });

  return () => ({
    run: {
      x: drag.x + held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
      y: drag.y + held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp'),
    },
  });
}

/**
 * It draws from this frame alone, so a replay can pause it, jump and run it backwards.
 * @param {CanvasRenderingContext2D} pen
 * @param {import('matchlock/view').Frame<Types>} frame
 * @param {Types['content']} content
 */
function draw(pen, { world, events, roster, seat, secondsToStart }, { balance }) {
  /** @type {(centre: Vec2, radius: number, colour: string) => void} */
  const disc = ({ x, y }, radius, colour) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  /** @type {(player: Player) => string} */
  const colourOf = (player) => COLOURS[roster[player.seat]?.team ?? 0] ?? 'grey';

  // From here on a unit is a metre, and the middle of the arena is at zero.
  const scale = (0.42 * SIZE) / (balance.radius + 1);
  pen.reset();
  pen.setTransform(scale, 0, 0, scale, SIZE / 2, 0.55 * SIZE);
  disc({ x: 0, y: 0 }, balance.radius + 1, '#22364a');
  disc(world.coin, 0.5, 'gold');
  for (const { event, age } of events) {
    if (age < 0.5) disc(event, 0.5 + 4 * age, `rgb(255 215 0 / ${0.5 - age})`);
  }
  for (const player of world.players) {
    if (player.seat === seat) disc(player.position, 1, 'white');
    disc(player.position, 0.85, colourOf(player));
  }

  pen.resetTransform();
  pen.font = 'bold 40px system-ui';
  pen.textAlign = 'center';
  world.players.forEach((player, index) => {
    const name = player.seat === seat ? 'You' : roster[player.seat]?.name;
    const width = SIZE / world.players.length;
    pen.fillStyle = colourOf(player);
    pen.fillText(`${name}: ${player.score} of ${balance.goal}`, width * (index + 0.5), 80, 0.9 * width);
  });
  if (secondsToStart > 0) {
    pen.font = 'bold 160px system-ui';
    pen.fillStyle = 'white';
    pen.fillText(`${Math.ceil(secondsToStart)}`, SIZE / 2, 0.6 * SIZE);
  }
}
