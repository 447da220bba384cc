import {
  AdditiveBlending,
  DoubleSide,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  NormalBlending,
  ShaderMaterial,
} from 'three';
import type { Texture } from 'three';
import type { Point } from '../maths/vector';
import { SHAPE_COUNT } from './atlas';
import type { Layer, Look } from './sprites';

const CAPACITY = 4096;
const STRIDE = 14;
const FACING = 0;
const STREAK = 1;
const LEVEL = 2;

const VERTEX = `
  attribute vec4 head;
  attribute vec4 tail;
  attribute vec4 tint;
  attribute vec2 style;
  varying vec2 vUv;
  varying vec4 vTint;

  void main() {
    vec2 corner = mat2(cos(tail.w), sin(tail.w), -sin(tail.w), cos(tail.w)) * position.xy * head.w;
    vec4 seen = viewMatrix * vec4(head.xyz, 1.0);
    vTint = tint;
    if (style.y == ${String(FACING)}.0) {
      // A sprite at the lens would fill the screen, and one in a wall would show the cut.
      vTint.a *= smoothstep(3.0, 12.0, -seen.z);
      seen.xyz -= normalize(seen.xyz) * min(head.w * 0.5, 3.0);
      seen.xy += corner;
    } else if (style.y == ${String(STREAK)}.0) {
      vec4 end = viewMatrix * vec4(tail.xyz, 1.0);
      vec3 side = normalize(cross(end.xyz - seen.xyz, seen.xyz) + 1e-5);
      seen = mix(seen, end, position.x * 0.5 + 0.5);
      // A far streak keeps about a pixel's width instead of breaking up.
      seen.xyz += side * position.y * max(head.w, -seen.z * 0.0018);
    } else {
      seen = viewMatrix * vec4(head.xyz + vec3(corner.x, 0.12, corner.y), 1.0);
    }
    vUv = vec2((style.x + position.x * 0.49 + 0.5) / ${String(SHAPE_COUNT)}.0, position.y * 0.49 + 0.5);
    gl_Position = projectionMatrix * seen;
  }
`;

const FRAGMENT = `
  uniform sampler2D atlas;
  varying vec2 vUv;
  varying vec4 vTint;

  void main() {
    vec3 texel = texture2D(atlas, vUv).rgb;
    gl_FragColor = vec4(vTint.rgb * texel.g + texel.b, texel.r * vTint.a);
  }
`;

/** Thousands of sprites in one draw call, written afresh for each frame. */
export class SpriteBatch implements Layer {
  readonly mesh: Mesh;
  private readonly geometry = new InstancedBufferGeometry();
  private readonly buffer = new InstancedInterleavedBuffer(new Float32Array(CAPACITY * STRIDE), STRIDE);

  constructor(atlas: Texture, order: number, additive: boolean) {
    this.buffer.setUsage(DynamicDrawUsage);
    this.geometry
      .setIndex([0, 1, 2, 0, 2, 3])
      .setAttribute('position', new Float32BufferAttribute([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 3))
      .setAttribute('head', new InterleavedBufferAttribute(this.buffer, 4, 0))
      .setAttribute('tail', new InterleavedBufferAttribute(this.buffer, 4, 4))
      .setAttribute('tint', new InterleavedBufferAttribute(this.buffer, 4, 8))
      .setAttribute('style', new InterleavedBufferAttribute(this.buffer, 2, 12));
    const material = new ShaderMaterial({
      uniforms: { atlas: { value: atlas } },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      blending: additive ? AdditiveBlending : NormalBlending,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.mesh = new Mesh(this.geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = order;
    this.clear();
  }

  clear(): void {
    this.geometry.instanceCount = 0;
  }

  /** Hands the frame's sprites to the GPU. */
  flush(): void {
    this.mesh.visible = this.geometry.instanceCount > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.geometry.instanceCount * STRIDE);
    this.buffer.needsUpdate = true;
  }

  dot(at: Point, look: Look): void {
    this.add(at, at, look, FACING);
  }

  streak(head: Point, tail: Point, look: Look): void {
    this.add(head, tail, look, STREAK);
  }

  flat(at: Point, look: Look): void {
    this.add(at, at, look, LEVEL);
  }

  private add(head: Point, tail: Point, look: Look, mode: number): void {
    if (look.alpha < 0.004 || this.geometry.instanceCount === CAPACITY) return;
    const values = this.buffer.array;
    let index = this.geometry.instanceCount++ * STRIDE;
    values[index++] = head.x;
    values[index++] = head.y;
    values[index++] = head.z;
    values[index++] = look.size;
    values[index++] = tail.x;
    values[index++] = tail.y;
    values[index++] = tail.z;
    values[index++] = look.spin ?? 0;
    values[index++] = (look.colour >> 16) / 255;
    values[index++] = ((look.colour >> 8) & 255) / 255;
    values[index++] = (look.colour & 255) / 255;
    values[index++] = Math.min(1, look.alpha);
    values[index++] = look.shape;
    values[index] = mode;
  }
}
