import { CanvasTexture, DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import type { Texture } from 'three';
import { clamp, ease, fraction } from '../maths/curves';
import { hash } from '../maths/hash';
import { noise } from '../maths/noise';

type Shade = (u: number, v: number) => readonly [number, number, number];

/** A repeating texture whose red, green and blue, from 0 to 1, are a function of the place in it. */
export function computedTexture(width: number, height: number, shade: Shade): Texture {
  const bytes = new Uint8Array(width * height * 4).fill(255);
  for (let index = 0; index < width * height; index++) {
    shade(((index % width) + 0.5) / width, (Math.floor(index / width) + 0.5) / height).forEach((value, channel) => {
      bytes[index * 4 + channel] = clamp(value) * 255;
    });
  }
  const texture = new DataTexture(bytes, width, height);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

/** A square texture drawn with the 2D canvas. */
export function drawnTexture(size: number, draw: (pen: CanvasRenderingContext2D) => void): Texture {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = size;
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (pen) draw(pen);
  return new CanvasTexture(canvas);
}

/** Staggered plates with seams, bolts and stains, in grey, to multiply a colour by. */
export function platingTexture(size: number): Texture {
  return computedTexture(size, size, (u, v) => {
    const row = Math.floor(v * 3);
    const across = u * 2 + row * 0.37;
    const x = (0.5 - Math.abs(fraction(across) - 0.5)) / 2;
    const y = (0.5 - Math.abs(fraction(v * 3) - 0.5)) / 3;
    const seam = 0.55 + 0.45 * ease(0.001, 0.007, Math.min(x, y));
    const bolt = 0.6 + 0.4 * ease(0.004, 0.009, Math.hypot(x - 0.03, y - 0.03));
    const plate = 0.88 + 0.12 * hash(row, Math.floor(across) % 2);
    const streaks = 0.86 + 0.2 * noise(11, u, 0, 24, 2) * noise(12, u, v, 3, 1) * 1.4;
    const grey = seam * bolt * plate * streaks * (0.72 + 0.5 * noise(3, u, v, 4));
    return [grey, grey * 0.99, grey * 0.97];
  });
}

/** Fine grain in red, broad clouds in green, and cracks in blue. */
export function grainTexture(size: number): Texture {
  return computedTexture(size, size, (u, v) => [
    noise(21, u, v, 8, 5) * 0.8 + hash(u * size * 2, v * size * 2) * 0.2,
    noise(31, u, v, 4, 5),
    ease(0.008, 0.002, Math.abs(noise(41, u, v, 5, 4) - 0.5)),
  ]);
}
