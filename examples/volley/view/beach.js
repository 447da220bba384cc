// The picture. A unit is a metre, y is up, and the foot of the net is at zero.

/** @import { Player, Vec2 } from './schema.js' */
/** @import { Balance, Frame } from './view.js' */
/** @typedef {CanvasRenderingContext2D} Pen */

export const COLOURS = ['#2fc4e0', '#ff5d73'];
const INK = '#2a1b3d';

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {Balance} balance
 */
export function drawBeach(pen, frame, { court, ball: { radius } }) {
  const { width, height } = pen.canvas;
  const scale = Math.min(width / (2 * court.half_width + 2), height / 12);
  pen.setTransform(scale, 0, 0, -scale, width / 2, height / 2 + 3.7 * scale);
  pen.lineCap = 'round';

  const { players, ball } = frame.world;
  drawScenery(pen, frame.tick / frame.tickRate, court.half_width);
  for (const { x, y } of [ball.position, ...players.map((player) => player.position)]) {
    oval(pen, { x, y: 0 }, 0.7 / (1 + 0.2 * y), 0.12, '#7a3f4a44');
  }
  drawNet(pen, court.net_height);
  const ownLast = players.toSorted((a, b) => Number(a.seat === frame.seat) - Number(b.seat === frame.seat));
  for (const player of ownLast) drawPlayer(pen, player, frame);
  for (const { event, age } of frame.events) {
    if (age > 0.5) continue;
    if (event.type === 'touch') drawBurst(pen, event.at, age, event.spike ? 4 : 1.5, '#fff');
    if (event.type === 'point') drawBurst(pen, event.at, age, 5, COLOURS[event.team] ?? INK);
  }
  drawBall(pen, ball.position, ball.velocity, radius);
}

/** @type {(pen: Pen, seconds: number, halfWidth: number) => void} */
function drawScenery(pen, seconds, halfWidth) {
  const sky = pen.createLinearGradient(0, 2, 0, 11);
  ['#ffcf87', '#f7797d', '#8a4f9e', '#33306b'].forEach((colour, index) => sky.addColorStop(index / 3, colour));
  fillBelow(pen, 50, sky);
  oval(pen, { x: 4.5, y: 2.7 }, 2.6, 2.6, '#fff3c430');
  oval(pen, { x: 4.5, y: 2.7 }, 1.7, 1.7, '#fff3c4');
  for (let cloud = 0; cloud < 6; cloud++) {
    const [x, y] = [((cloud * 7.3 + seconds * 0.15) % 40) - 20, 5 + ((cloud * 1.7) % 3.5)];
    line(pen, { x, y }, { x: x + 2.6, y }, 0.4, '#ffffff22');
    line(pen, { x: x + 1, y: y + 0.4 }, { x: x + 2, y: y + 0.4 }, 0.4, '#ffffff22');
  }
  fillBelow(pen, 2, '#5a5aa8');
  for (let glint = 0; glint < 5; glint++) {
    const [y, reach] = [1.85 - glint * 0.22, 1.5 - glint * 0.25 + 0.2 * Math.sin(2 * seconds + 2 * glint)];
    line(pen, { x: 4.5 - reach, y }, { x: 4.5 + reach, y }, 0.07, '#ffdf9eaa');
  }
  fillBelow(pen, 0.8 + 0.05 * Math.sin(seconds), '#fff1e0');
  fillBelow(pen, 0.7, '#f2c48d');
  line(pen, { x: -halfWidth, y: -0.25 }, { x: halfWidth, y: -0.25 }, 0.08, '#fff8');
}

/** @type {(pen: Pen, height: number) => void} */
function drawNet(pen, height) {
  line(pen, { x: 0, y: -0.2 }, { x: 0, y: height }, 0.14, INK);
  for (let y = height; y > height / 2; y -= 0.2) line(pen, { x: -0.13, y }, { x: 0.13, y }, 0.07, '#fff');
}

/** @type {(pen: Pen, player: Player, frame: Frame) => void} */
function drawPlayer(pen, { seat, position, velocity }, { world, roster, seat: mine }) {
  const { name = '', team = 0 } = roster[seat] ?? {};
  const gaze = Math.atan2(world.ball.position.y - position.y - 1, world.ball.position.x - position.x);
  const stretch = 1 + 0.015 * Math.abs(velocity.y);
  const stride = position.y > 0 ? 0.1 : 0.25 * Math.sin(3 * position.x);
  pen.save();
  pen.translate(position.x, position.y);
  pen.save();
  pen.rotate(-0.005 * velocity.x * Math.abs(velocity.x));
  oval(pen, { x: 0, y: 0.8 * stretch }, 0.55 / stretch, 0.72 * stretch, COLOURS[team] ?? INK);
  line(pen, { x: -0.38, y: 1.27 * stretch }, { x: 0.38, y: 1.27 * stretch }, 0.13, seat === mine ? 'gold' : '#fff');
  for (const side of [-1, 1]) {
    const [x, y] = [0.19 * side + 0.12 * Math.cos(gaze), 0.95 * stretch];
    oval(pen, { x: side * (0.15 + stride), y: 0.08 }, 0.2, 0.11, INK);
    oval(pen, { x, y }, 0.15, 0.17, '#fff');
    oval(pen, { x: x + 0.07 * Math.cos(gaze), y: y + 0.07 * Math.sin(gaze) }, 0.08, 0.08, INK);
  }
  pen.restore();
  pen.scale(0.02, -0.02);
  Object.assign(pen, { font: 'bold 15px system-ui', textAlign: 'center', fillStyle: seat === mine ? 'gold' : INK });
  if (seat === mine) pen.fillText('▼', 0, -88);
  else pen.fillText(name, 0, 50 * position.y + 32 + 16 * Math.floor(seat / 2));
  pen.restore();
}

/** @type {(pen: Pen, at: Vec2, velocity: Vec2, radius: number) => void} */
function drawBall(pen, { x, y }, velocity, radius) {
  line(pen, { x, y }, { x: x - 0.05 * velocity.x, y: y - 0.05 * velocity.y }, 1.6 * radius, '#fff3');
  ['#fff', '#ffd23f', '#fff', '#3d5afe'].forEach((colour, panel) => {
    const from = (panel * Math.PI) / 2 - 1.5 * x;
    pen.fillStyle = colour;
    pen.beginPath();
    pen.moveTo(x, y);
    pen.arc(x, y, radius, from, from + Math.PI / 2);
    pen.fill();
  });
}

/** @type {(pen: Pen, at: Vec2, age: number, speed: number, colour: string) => void} */
function drawBurst(pen, { x, y }, age, speed, colour) {
  const [reach, size] = [0.3 + speed * age, 0.25 * (0.5 - age)];
  for (let turn = 0; turn < 2 * Math.PI; turn += Math.PI / 5) {
    oval(pen, { x: x + reach * Math.cos(turn), y: y + reach * Math.sin(turn) }, size, size, colour);
  }
}

/** @type {(pen: Pen, top: number, paint: string | CanvasGradient) => void} */
function fillBelow(pen, top, paint) {
  pen.fillStyle = paint;
  pen.fillRect(-50, top, 100, -100);
}

/** @type {(pen: Pen, centre: Vec2, across: number, up: number, colour: string) => void} */
function oval(pen, { x, y }, across, up, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, across, up, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** @type {(pen: Pen, from: Vec2, to: Vec2, width: number, colour: string) => void} */
function line(pen, from, to, width, colour) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
}
