// Draws Kickabout on a 2D canvas. A plain module like this needs no build step.

/** @typedef {{ x: number, y: number }} Vec2 */
/** @typedef {import('matchlock/view').Entity<{ seat: number, position: Vec2 }>} Player */
/** @typedef {{ players: Player[], ball: { position: Vec2 }, goals: number[] }} World */
/** @typedef {{ world: World, input: { run: Vec2 }, event: unknown, content: null }} Types */

const COLOURS = ['#4db2ff', '#ff6b57'];

export const interfaceVersion = 1;

/** @type {import('matchlock/view').About} */
export const about = {
  title: 'Kickabout',
  tagline: 'Two against two. Three goals win.',
  controls: { keyboard: [['W A S D', 'Run'], ['Arrows', 'Run']] },
  cameras: { space: 'flat', speed: 20 },
};

/** @type {import('matchlock/view').GameModule<Types>['mount']} */
export function mount({ root }) {
  const canvas = root.appendChild(document.createElement('canvas'));
  Object.assign(canvas, { width: 1320, height: 900 });
  canvas.style.cssText = 'width: 100%; height: 100%; object-fit: contain; background: #10231a';
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

  /** @type {Set<string>} */
  const keys = new Set();
  const listening = new AbortController();
  addEventListener('keydown', ({ code, target }) => {
    if (!(target instanceof Element && target.closest('dialog'))) keys.add(code);
  }, listening);
  addEventListener('keyup', (event) => keys.delete(event.code), listening);
  addEventListener('blur', () => keys.clear(), listening);
  /** @type {(...codes: string[]) => number} */
  const held = (...codes) => Number(codes.some((code) => keys.has(code)));

  return {
    draw: (frame) => draw(pen, frame),
    input: () => ({
      run: {
        x: held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
        y: held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp'),
      },
    }),
    dispose: () => listening.abort(),
  };
}

/** @type {(pen: CanvasRenderingContext2D, frame: import('matchlock/view').Frame<Types>) => void} */
function draw(pen, { world, roster, seat, secondsToStart, watching }) {
  /** @type {(centre: Vec2, radius: number, colour: string) => void} */
  const disc = ({ x, y }, radius, colour) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };

  // A replay's camera may zoom, and move or follow a player.
  const camera = watching?.camera ?? { type: 'own' };
  const followed = world.players.find((player) => camera.type === 'follow' && player.seat === camera.seat);
  const { x, y } = camera.type === 'free' ? camera.position : (followed?.position ?? { x: 0, y: 0 });
  const scale = camera.type === 'own' ? 30 : 30 * camera.zoom;

  pen.reset();
  pen.setTransform(scale, 0, 0, scale, 660 - x * scale, 490 - y * scale);
  pen.fillStyle = '#26683f';
  pen.fillRect(-21, -13, 42, 26);
  disc({ x: 0, y: 0 }, 4, '#2d7548');
  COLOURS.forEach((colour, team) => {
    pen.fillStyle = `${colour}66`;
    pen.fillRect(team === 0 ? -21 : 18.4, -13, 2.6, 26);
  });

  for (const player of world.players) {
    if (player.seat === seat) disc(player.position, 1.25, 'white');
    disc(player.position, 1, COLOURS[roster[player.seat]?.team ?? 0] ?? 'grey');
  }
  disc(world.ball.position, 0.6, 'white');

  if (watching?.hud === false) return;
  pen.resetTransform();
  pen.font = 'bold 60px system-ui';
  pen.textAlign = 'center';
  pen.fillText(secondsToStart > 0 ? `Kick-off in ${Math.ceil(secondsToStart)}` : world.goals.join(' : '), 660, 76);
}
