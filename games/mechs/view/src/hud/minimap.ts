import type { Beacon, Unit } from '../battle/battle';
import { cssColour, SIDE_COLOURS } from '../battle/colours';
import type { Terrain } from '../battle/terrain';
import { TURN } from '../maths/curves';
import type { Point } from '../maths/vector';
import { add } from './dom';
import type { Panel } from './panel';

type Pen = CanvasRenderingContext2D;

const SIZE = 256;

/** The quarter turn nearest to a yaw. The map is drawn turned by it, with the viewer's base at the bottom. */
export function mapTurn(homeYaw: number): number {
  return (Math.round((homeYaw / TURN) * 4) * TURN) / 4;
}

/** The pixel of a point, on a map of `size` pixels that has the yaw `turn` at the top. */
export function mapPlace({ x, z }: Point, half: number, turn: number, size: number): readonly [number, number] {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return [((1 + (x * cos - z * sin) / half) * size) / 2, ((1 + (x * sin + z * cos) / half) * size) / 2];
}

function drawBeacon(pen: Pen, { name, owner }: Beacon): void {
  pen.fillStyle = cssColour(SIDE_COLOURS[owner ?? 'neutral']);
  pen.beginPath();
  pen.arc(0, 0, 12, 0, TURN);
  pen.fill();
  pen.fillStyle = '#0b1119';
  pen.fillText(name, 0, 1);
}

/** What the camera takes in. */
function drawCone(pen: Pen): void {
  pen.fillStyle = 'rgb(255 255 255 / 0.16)';
  pen.fill(new Path2D('M 0 0 L -48 -56 A 74 74 0 0 1 48 -56 Z'));
}

function drawUnit(pen: Pen, { pilot, ghost }: Unit, heading: number): void {
  pen.rotate(heading);
  if (pilot.own) {
    drawCone(pen);
    pen.scale(1.25, 1.25);
  }
  const arrow = new Path2D('M 0 -9 L 7 7 L 0 4 L -7 7 Z');
  pen.fillStyle = pilot.own ? '#ffffff' : cssColour(SIDE_COLOURS[pilot.side]);
  // A ghost is an outline.
  pen.strokeStyle = ghost ? pen.fillStyle : '#0b1119';
  pen.lineWidth = ghost ? 1.5 : 3;
  pen.stroke(arrow);
  if (!ghost) pen.fill(arrow);
}

export function minimap(root: HTMLElement, { half, blocks }: Terrain): Panel {
  const canvas = add(root, 'canvas', 'minimap', 'minimap');
  canvas.width = canvas.height = SIZE;
  // Kept off the GPU, so small a canvas costs far less where graphics are emulated.
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  const lowestFirst = blocks.toSorted((first, second) => first.max.y - second.max.y);

  return ({ battle, viewpoint }) => {
    if (!pen) return;
    const turn = mapTurn(battle.homeYaw);
    const place = (point: Point): readonly [number, number] => mapPlace(point, half, turn, SIZE);
    pen.resetTransform();
    pen.clearRect(0, 0, SIZE, SIZE);
    for (const { min, max, ramp } of lowestFirst) {
      const [[left, top], [right, bottom]] = [place(min), place(max)];
      pen.fillStyle = `rgb(190 208 226 / ${ramp ? '0.16' : '0.34'})`;
      pen.fillRect(left, top, right - left, bottom - top);
    }
    Object.assign(pen, { font: '18px "Mechs HUD", sans-serif', textAlign: 'center', textBaseline: 'middle' });
    pen.lineJoin = 'round';
    for (const beacon of battle.beacons) {
      pen.setTransform(1, 0, 0, 1, ...place(beacon.at));
      drawBeacon(pen, beacon);
    }
    for (const unit of battle.units) {
      pen.setTransform(1, 0, 0, 1, ...place(unit.position));
      drawUnit(pen, unit, turn - (unit.pilot.own ? viewpoint : unit.aim).yaw);
    }
    if (battle.pilot) return;
    pen.setTransform(1, 0, 0, 1, ...place(viewpoint.position));
    pen.rotate(turn - viewpoint.yaw);
    drawCone(pen);
  };
}
