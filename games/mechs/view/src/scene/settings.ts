import type { Quality } from 'matchlock/view';

/** What one level of quality spends. */
export interface Settings {
  /** The picture is scaled up from at most this many pixels. */
  readonly pixels: number;
  readonly antialias: boolean;
  /** The side of the shadow map, or 0 for none. */
  readonly shadowSize: number;
  /** Light for each pixel, bevels, plating, clouds and ground grain. */
  readonly detailed: boolean;
  readonly textureSize: number;
  readonly anisotropy: number;
  /** The share of particles that are drawn. */
  readonly density: number;
  /** How many blasts and shots at once may light what is around them. */
  readonly flashes: number;
}

export const SETTINGS: Readonly<Record<Quality, Settings>> = {
  low: {
    pixels: 640 * 360,
    antialias: false,
    shadowSize: 0,
    detailed: false,
    textureSize: 128,
    anisotropy: 1,
    density: 0.45,
    flashes: 0,
  },
  medium: {
    pixels: 1600 * 900,
    antialias: true,
    shadowSize: 2048,
    detailed: true,
    textureSize: 256,
    anisotropy: 4,
    density: 0.75,
    flashes: 2,
  },
  high: {
    pixels: 2560 * 1440,
    antialias: true,
    shadowSize: 4096,
    detailed: true,
    textureSize: 512,
    anisotropy: 8,
    density: 1,
    flashes: 4,
  },
};

/** Drawn pixels for each CSS pixel. */
export function pixelRatio(settings: Settings, width: number, height: number, deviceRatio: number): number {
  return Math.min(deviceRatio, 2, Math.sqrt(settings.pixels / (width * height)));
}
