import type { Quality, Tier } from 'matchlock/view';

/** What the picture spends. */
export interface Settings {
  readonly tier: Tier;
  /** The picture is scaled up from at most this many pixels, before `resolution` takes its share. */
  readonly pixels: number;
  readonly resolution: number;
  readonly antialias: boolean;
  /** The side of the shadow map, or 0 for none. */
  readonly shadowSize: number;
  /** Light for each pixel, instead of each vertex. */
  readonly lit: boolean;
  /** Bevels, ledges, gloss, and relief from the textures. */
  readonly detailed: boolean;
  /** The side of the texture that holds the map's roads and pads. */
  readonly markingsSize: number;
  readonly anisotropy: number;
  /** The share of particles that are drawn. */
  readonly density: number;
  /** How many blasts and shots at once may light what is around them. */
  readonly flashes: number;
  /** Clouds, moons and the sun's glare. */
  readonly clouds: boolean;
}

const TIERS: Readonly<Record<Tier, Omit<Settings, 'tier' | 'resolution'>>> = {
  uld: {
    pixels: 640 * 360,
    antialias: false,
    shadowSize: 0,
    lit: false,
    detailed: false,
    markingsSize: 1024,
    anisotropy: 1,
    density: 0.45,
    flashes: 0,
    clouds: false,
  },
  ld: {
    pixels: 1280 * 720,
    antialias: true,
    shadowSize: 2048,
    lit: true,
    detailed: false,
    markingsSize: 1024,
    anisotropy: 2,
    density: 0.7,
    flashes: 1,
    clouds: true,
  },
  hd: {
    pixels: 2560 * 1440,
    antialias: true,
    shadowSize: 4096,
    lit: true,
    detailed: true,
    markingsSize: 2048,
    anisotropy: 8,
    density: 1,
    flashes: 4,
    clouds: true,
  },
};

/** Without effects, there are still enough particles to read a blast, a fire or a missile's path. */
const LEAST_DENSITY = 0.25;

/** A tier's settings, less the blocks that have been taken away. */
export function settingsOf({ tier, shadows, antialiasing, effects, resolution, off }: Quality): Settings {
  const most = TIERS[tier];
  return {
    ...most,
    tier,
    resolution,
    antialias: antialiasing && most.antialias,
    shadowSize: shadows ? most.shadowSize : 0,
    density: effects ? most.density : LEAST_DENSITY,
    flashes: effects && !off.includes('flashes') ? most.flashes : 0,
    clouds: effects && !off.includes('clouds') && most.clouds,
  };
}

/** Drawn pixels for each CSS pixel. */
export function pixelRatio(settings: Settings, width: number, height: number, deviceRatio: number): number {
  return Math.min(deviceRatio, 2, Math.sqrt(settings.pixels / (width * height))) * settings.resolution;
}
