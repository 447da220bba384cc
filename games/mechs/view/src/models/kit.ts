import { BufferGeometry, Color, Euler, Float32BufferAttribute, Matrix4, Vector3 } from 'three';
import { mix, TURN } from '../maths/curves';
import type { Finish } from './finishes';

export type Triple = readonly [number, number, number];

/** Rotations in radians about x, y and z. */
interface Rotation {
  readonly tilt?: number;
  readonly turn?: number;
  readonly roll?: number;
}

interface BoxShape extends Rotation {
  /** Scales the width and depth of the upper face. */
  readonly top?: readonly [number, number];
  /** Scales the width and height of the face towards -Z. */
  readonly front?: readonly [number, number];
  readonly bevel?: number;
}

interface TubeShape extends Rotation {
  /** Defaults to z. */
  readonly axis?: 'x' | 'y' | 'z';
  /** Scales the radius of the end that points right, up or forward. */
  readonly tip?: number;
  readonly sides?: number;
}

const SIGNS = [-1, 1] as const;
const RING = [[-1, -1], [1, -1], [1, 1], [-1, 1]] as const;
const WORN_EDGE = 1.45;

/** Builds one flat-shaded geometry, and so one draw call, from boxes and tubes. */
export class Kit {
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];
  private readonly finishes: number[] = [];
  private readonly uvs: number[] = [];
  private side = 1;

  /** `tile` is the size that one repeat of the texture covers. Without `detailed`, boxes have no bevels. */
  constructor(
    private readonly tile: number,
    readonly detailed: boolean,
  ) {}

  /** Adds the same shapes on both sides of x = 0. */
  mirrored(add: () => void): void {
    for (const side of SIGNS) {
      this.side = side;
      add();
    }
  }

  box(finish: Finish, size: Triple, at: Triple, shape: BoxShape = {}): void {
    const { top = [1, 1], front = [1, 1] } = shape;
    const plain = !this.detailed || finish.glow > 0;
    const bevel = plain ? 0 : (shape.bevel ?? Math.min(0.13, Math.min(...size) * 0.18));
    const placement = this.placement(at, shape);
    const centre = new Vector3().applyMatrix4(placement);

    // Each corner is cut into three points, one on each face that meets there. `axis` counts from `first`.
    const corner = (first: number, signs: Triple, axis: number): Vector3 => {
      const point = new Vector3();
      signs.forEach((sign, index) => {
        const component = (first + index) % 3;
        point.setComponent(component, sign * ((size[component] ?? 0) / 2 - (index === axis ? 0 : bevel)));
      });
      const up = point.y / size[1] + 0.5;
      const forward = 0.5 - point.z / size[2];
      point.x *= mix(1, top[0], up) * mix(1, front[0], forward);
      point.y *= mix(1, front[1], forward);
      point.z *= mix(1, top[1], up);
      return point.applyMatrix4(placement);
    };

    for (const first of [0, 1, 2]) {
      for (const sign of SIGNS) this.face(finish, RING.map(([u, v]) => corner(first, [sign, u, v], 0)), centre);
      if (bevel === 0) continue;
      for (const [u, v] of RING) {
        const edge = RING.map(([end, face]) => corner(first, [end, u, v], face < 0 ? 1 : 2));
        this.face(finish, edge, centre, WORN_EDGE);
        for (const end of first === 0 ? SIGNS : []) {
          this.face(finish, [0, 1, 2].map((axis) => corner(0, [end, u, v], axis)), centre, WORN_EDGE);
        }
      }
    }
  }

  tube(finish: Finish, radius: number, length: number, at: Triple, shape: TubeShape = {}): void {
    const { axis = 'z', tip = 1, sides = this.detailed ? 10 : 6 } = shape;
    const placement = this.placement(at, shape);
    const centre = new Vector3().applyMatrix4(placement);
    const rim = (index: number, end: number): Vector3 => {
      const reach = radius * (end > 0 ? tip : 1);
      const u = Math.cos(((index + 0.5) / sides) * TURN) * reach;
      const v = Math.sin(((index + 0.5) / sides) * TURN) * reach;
      const w = (end * length) / 2;
      const point = { x: [w, u, v], y: [u, w, v], z: [u, v, -w] }[axis];
      return new Vector3().fromArray(point).applyMatrix4(placement);
    };
    const indices = Array.from({ length: sides }, (_, index) => index);
    for (const index of indices) {
      this.face(finish, [rim(index, -1), rim(index + 1, -1), rim(index + 1, 1), rim(index, 1)], centre);
    }
    for (const end of SIGNS) this.face(finish, indices.map((index) => rim(index, end)), centre);
  }

  /** Adds a convex polygon that faces away from the point `inside`. */
  face(finish: Finish, points: readonly Vector3[], inside: Vector3, brightness = 1): void {
    const [first, second, third] = points;
    if (!first || !second || !third) return;
    const normal = second.clone().sub(first).cross(third.clone().sub(first));
    const ordered = normal.dot(first.clone().sub(inside)) >= 0 ? points : points.toReversed();
    const colour = new Color(finish.colour).multiplyScalar(brightness);
    const level = Math.abs(normal.y) > Math.max(Math.abs(normal.x), Math.abs(normal.z));
    const sideways = !level && Math.abs(normal.x) > Math.abs(normal.z);
    for (let index = 2; index < ordered.length; index++) {
      for (const { x, y, z } of [...ordered.slice(0, 1), ...ordered.slice(index - 1, index + 1)]) {
        this.positions.push(x, y, z);
        this.colours.push(colour.r, colour.g, colour.b);
        this.finishes.push(finish.team, finish.glow);
        this.uvs.push((sideways ? z : x) / this.tile, (level ? z : y) / this.tile);
      }
    }
  }

  build(): BufferGeometry {
    const geometry = new BufferGeometry();
    geometry.setAttribute('position', new Float32BufferAttribute(this.positions, 3));
    geometry.setAttribute('color', new Float32BufferAttribute(this.colours, 3));
    geometry.setAttribute('finish', new Float32BufferAttribute(this.finishes, 2));
    geometry.setAttribute('uv', new Float32BufferAttribute(this.uvs, 2));
    geometry.computeVertexNormals();
    return geometry;
  }

  private placement(at: Triple, { tilt = 0, turn = 0, roll = 0 }: Rotation): Matrix4 {
    const placed = new Matrix4().makeRotationFromEuler(new Euler(tilt, turn, roll, 'YXZ')).setPosition(...at);
    return placed.premultiply(new Matrix4().makeScale(this.side, 1, 1));
  }
}
