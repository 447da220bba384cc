import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import type { Texture } from 'three';
import { clamp } from '../maths/curves';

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
