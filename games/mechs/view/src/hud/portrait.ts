import { Color, Matrix4, Triangle, Vector3 } from 'three';
import type { Chassis } from '../battle/battle';
import { BLUEPRINTS, partsOf } from '../models/assembly';
import type { Part } from '../models/assembly';
import { MODEL_HEIGHT } from '../models/blueprint';
import { Kit } from '../models/kit';
import { poseMech } from '../models/rig';
import { PAINTS } from '../scene/mechs';

const SIZE = 280;
const YAW = Math.PI + 0.6;
const LIGHT = new Vector3(-0.4, 0.7, 0.6).normalize();

interface Facet {
  readonly corners: readonly Vector3[];
  readonly depth: number;
  readonly colour: string;
}

function facetsOf({ build, placement }: Part): Facet[] {
  const kit = new Kit(1, false);
  build(kit);
  const geometry = kit.build().applyMatrix4(new Matrix4().makeRotationX(0.15).multiply(placement));
  const finish = geometry.getAttribute('finish');
  const facets: Facet[] = [];
  for (let index = 0; index < finish.count; index += 3) {
    const triangle = new Triangle().setFromAttributeAndIndices(
      geometry.getAttribute('position'),
      index,
      index + 1,
      index + 2,
    );
    const normal = triangle.getNormal(new Vector3());
    if (normal.z <= 0) continue;
    const colour = new Color().fromBufferAttribute(geometry.getAttribute('color'), index);
    if (finish.getX(index) > 0) colour.multiply(PAINTS.friend);
    colour.multiplyScalar(0.25 + Math.max(0, normal.dot(LIGHT)) * 1.1 + finish.getY(index));
    const corners = [triangle.a, triangle.b, triangle.c];
    facets.push({ corners, depth: triangle.getMidpoint(new Vector3()).z, colour: `#${colour.getHexString()}` });
  }
  return facets;
}

/** Paints a mech's own model on a 2D canvas, from back to front. */
export function paintPortrait(canvas: HTMLCanvasElement, chassis: Chassis): void {
  canvas.width = canvas.height = SIZE;
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (!pen) return;
  const origin = { x: 0, y: 0, z: 0 };
  const still = { position: origin, velocity: origin, phase: 0, airborne: false, collapse: 0, seed: 0 };
  const stance = { ...still, height: MODEL_HEIGHT, legYaw: YAW, aim: { yaw: YAW, pitch: 0 } };
  const facets = partsOf(chassis, poseMech(BLUEPRINTS[chassis.weight], stance, () => 0)).flatMap(facetsOf);
  const scale = SIZE / 13;
  pen.setTransform(scale, 0, 0, -scale, SIZE * 0.46, SIZE * 0.92);
  pen.lineWidth = 0.03;
  pen.lineJoin = 'round';
  for (const { corners, colour } of facets.sort((first, second) => first.depth - second.depth)) {
    pen.beginPath();
    for (const { x, y } of corners) pen.lineTo(x, y);
    pen.closePath();
    pen.fillStyle = pen.strokeStyle = colour;
    pen.fill();
    pen.stroke();
  }
}
