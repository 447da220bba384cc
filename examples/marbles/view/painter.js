// Draws meshes with WebGL2: once from the sun, for the shadows, and once from the eye.
import { DEPTH, LIT, VERTEX } from './shaders.js';
import { parallel, perspective, turn } from './space.js';

/** @typedef {import('matchlock/view').Quality} Quality */
/** @typedef {{ array: WebGLVertexArrayObject, count: number }} Mesh */
/** @typedef {{ mesh: Mesh, transform: DOMMatrix, isRound?: boolean }} Thing */

const MIST = [0.42, 0.62, 0.82];
const SHADOW_SIZES = { uld: 512, ld: 1024, hd: 2048 };
/** It stands still, so that the edges of shadows do not crawl. */
const SUN = { position: { x: 0, y: 0, z: 0 }, yaw: -0.9, pitch: -0.95, zoom: 1 };

export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Quality} quality Its anti-aliasing and the size of its shadow map last for the match.
   * @param {number} reach How far from the origin there are shadows.
   */
  constructor(canvas, quality, reach) {
    const gl = canvas.getContext('webgl2', { antialias: quality.antialiasing });
    if (!gl) throw new Error('Marbles needs WebGL2.');
    this.gl = gl;
    this.canvas = canvas;
    this.sun = parallel(SUN, reach);
    this.depth = link(gl, DEPTH);
    this.lit = link(gl, LIT);
    this.shadowSize = SHADOW_SIZES[quality.tier];
    this.shadows = shadowMap(gl, this.shadowSize);
    gl.enable(gl.DEPTH_TEST);
  }

  /** @type {(corners: number[]) => Mesh} */
  upload(corners) {
    const { gl } = this;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(corners), gl.STATIC_DRAW);
    for (const attribute of [0, 1]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, 24, attribute * 12);
    }
    return { array, count: corners.length / 6 };
  }

  /** @type {(things: Thing[], eye: import('matchlock/view').Eye, quality: Quality) => void} */
  paint(things, eye, { tier, shadows, resolution }) {
    const { gl, canvas, lit } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadows);
    gl.viewport(0, 0, this.shadowSize, this.shadowSize);
    gl.useProgram(this.depth.program);
    this.pass(this.depth, shadows ? things : [], this.sun);

    const density = (tier === 'hd' ? devicePixelRatio : 1) * resolution;
    const width = Math.max(1, Math.round(canvas.clientWidth * density));
    const height = Math.max(1, Math.round(canvas.clientHeight * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const toSun = turn(SUN).transformPoint({ z: 1 });
    const [red = 0, green = 0, blue = 0] = MIST;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.clearColor(red, green, blue, 1);
    gl.useProgram(lit.program);
    gl.uniformMatrix4fv(lit.uniform('sun'), false, this.sun.toFloat32Array());
    gl.uniform3f(lit.uniform('toSun'), toSun.x, toSun.y, toSun.z);
    gl.uniform3f(lit.uniform('eye'), eye.position.x, eye.position.y, eye.position.z);
    gl.uniform3fv(lit.uniform('mist'), MIST);
    this.pass(lit, things, perspective(eye, width / height));
  }

  dispose() {
    this.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  /** @type {(program: ReturnType<typeof link>, things: Thing[], camera: DOMMatrix) => void} */
  pass({ uniform }, things, camera) {
    const { gl } = this;
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(uniform('camera'), false, camera.toFloat32Array());
    for (const { mesh, transform, isRound = false } of things) {
      gl.uniformMatrix4fv(uniform('model'), false, transform.toFloat32Array());
      gl.uniform1i(uniform('isRound'), Number(isRound));
      gl.bindVertexArray(mesh.array);
      gl.drawArrays(gl.TRIANGLES, 0, mesh.count);
    }
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} fragment
 */
function link(gl, fragment) {
  const program = gl.createProgram();
  for (const [kind, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment]])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`WebGL: ${gl.getProgramInfoLog(program)}`);
  return { program, uniform: (/** @type {string} */ name) => gl.getUniformLocation(program, name) };
}

/** @type {(gl: WebGL2RenderingContext, size: number) => WebGLFramebuffer} */
function shadowMap(gl, size) {
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, size, size);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  return framebuffer;
}
