/** Counts what a page asks of WebGL. */
import type { Page } from 'playwright-core';

export interface Cost {
  readonly calls: number;
  readonly triangles: number;
  readonly pixels: number;
  readonly samples: number;
  /** At four bytes a pixel, with mipmaps and shadow maps. */
  readonly textureBytes: number;
  readonly milliseconds: number;
}

declare global {
  /** Draws the last frame again, and waits for its pixels. */
  var meter: () => Cost;
}

function install(): void {
  type Gl = WebGL2RenderingContext;
  const textures = new WeakMap<Gl, Map<unknown, number>>();
  let [calls, triangles] = [0, 0];

  const watch = (method: keyof Gl, note: (gl: Gl, values: number[]) => void): void => {
    const original = WebGL2RenderingContext.prototype[method] as (...values: number[]) => unknown;
    Object.assign(WebGL2RenderingContext.prototype, {
      [method](this: Gl, ...values: number[]) {
        note(this, values);
        return original.apply(this, values);
      },
    });
  };
  const drew = (corners: number, copies = 1): void => {
    [calls, triangles] = [calls + 1, triangles + (corners / 3) * copies];
  };
  const stored = (gl: Gl, pixels: number): void => {
    textures.set(gl, (textures.get(gl) ?? new Map()).set(gl.getParameter(gl.TEXTURE_BINDING_2D), pixels * 4));
  };
  watch('drawArrays', (_, [, , corners = 0]) => drew(corners));
  watch('drawArraysInstanced', (_, [, , corners = 0, copies]) => drew(corners, copies));
  watch('drawElements', (_, [, corners = 0]) => drew(corners));
  watch('drawElementsInstanced', (_, [, corners = 0, , , copies]) => drew(corners, copies));
  watch('texImage2D', (gl, [target, , , width = 0, height = 0]) => {
    if (target === gl.TEXTURE_2D) stored(gl, width * height);
  });
  watch('texStorage2D', (gl, [, levels = 1, , width = 0, height = 0]) => {
    stored(gl, Math.round(width * height * (levels > 1 ? 4 / 3 : 1)));
  });
  watch('deleteTexture', (gl, [texture]) => textures.get(gl)?.delete(texture));

  globalThis.meter = () => {
    [calls, triangles] = [0, 0];
    const began = performance.now();
    witnessed.redraw();
    const gl = document.querySelector<HTMLCanvasElement>('[data-hud=picture] canvas')?.getContext('webgl2');
    if (!gl) throw new Error('Mechs is not on screen.');
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return {
      milliseconds: performance.now() - began,
      calls,
      triangles,
      pixels: gl.drawingBufferWidth * gl.drawingBufferHeight,
      samples: gl.getParameter(gl.SAMPLES),
      textureBytes: [...textures.get(gl)?.values() ?? []].reduce((sum, bytes) => sum + bytes, 0),
    };
  };
}

/** Call it before the view is mounted. */
export async function installMeter(page: Page): Promise<void> {
  await page.evaluate(install);
}
