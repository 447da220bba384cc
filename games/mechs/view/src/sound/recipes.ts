import type { Voice } from './synth';

function notes(pitches: readonly number[], gap: number, gain: number): Voice[] {
  return pitches.map((pitch, index) => ({
    wave: 'sine',
    hertz: [pitch, pitch],
    seconds: gap * 2.5,
    gain,
    delay: index * gap,
  }));
}

export const RECIPES = {
  beam: [
    { wave: 'saw', hertz: [1500, 240], seconds: 0.26, gain: 0.16 },
    { wave: 'sine', hertz: [2300, 700], seconds: 0.2, gain: 0.14 },
    { wave: 'saw', hertz: [96, 88], seconds: 0.3, gain: 0.16 },
  ],
  cannon: [
    { wave: 'noise', hertz: [5000, 500], seconds: 0.12, gain: 0.8 },
    { wave: 'sine', hertz: [150, 36], seconds: 0.34, gain: 0.8 },
    { wave: 'noise', hertz: [600, 90], seconds: 0.7, gain: 0.6 },
  ],
  rockets: [
    { wave: 'sine', hertz: [190, 60], seconds: 0.12, gain: 0.4 },
    { wave: 'noise', hertz: [3200, 500], seconds: 0.55, gain: 0.5, attack: 0.03 },
  ],
  missiles: [
    { wave: 'sine', hertz: [260, 90], seconds: 0.1, gain: 0.4 },
    { wave: 'noise', hertz: [700, 4200], seconds: 0.9, gain: 0.4, attack: 0.1 },
    { wave: 'saw', hertz: [210, 520], seconds: 0.7, gain: 0.04, attack: 0.1 },
  ],
  blast: [
    { wave: 'noise', hertz: [2200, 70], seconds: 1, gain: 1.1 },
    { wave: 'sine', hertz: [100, 30], seconds: 0.6, gain: 0.7 },
  ],
  destruction: [
    { wave: 'noise', hertz: [3000, 45], seconds: 2.4, gain: 1.8 },
    { wave: 'sine', hertz: [85, 22], seconds: 1.6, gain: 1.2 },
    { wave: 'noise', hertz: [1800, 90], seconds: 0.7, gain: 1, delay: 0.2 },
    { wave: 'noise', hertz: [1500, 80], seconds: 0.9, gain: 0.9, delay: 0.55 },
  ],
  clang: [
    { wave: 'noise', hertz: [4000, 900], seconds: 0.08, gain: 0.4 },
    { wave: 'sine', hertz: [410, 380], seconds: 0.25, gain: 0.2 },
    { wave: 'sine', hertz: [1130, 1060], seconds: 0.18, gain: 0.12 },
  ],
  step: [
    { wave: 'sine', hertz: [78, 34], seconds: 0.24, gain: 0.4 },
    { wave: 'noise', hertz: [1100, 160], seconds: 0.14, gain: 0.16 },
    { wave: 'saw', hertz: [150, 260], seconds: 0.24, gain: 0.018, delay: 0.08, attack: 0.08 },
  ],
  reload: [
    { wave: 'noise', hertz: [3500, 1200], seconds: 0.05, gain: 0.35 },
    { wave: 'saw', hertz: [120, 210], seconds: 0.3, gain: 0.05, delay: 0.04, attack: 0.06 },
    { wave: 'noise', hertz: [2200, 400], seconds: 0.1, gain: 0.4, delay: 0.3 },
  ],
  thrusters: [
    { wave: 'noise', hertz: [500, 2600], seconds: 0.7, gain: 0.6, attack: 0.04 },
    { wave: 'saw', hertz: [70, 160], seconds: 0.6, gain: 0.14 },
  ],
  slam: [
    { wave: 'sine', hertz: [110, 24], seconds: 0.9, gain: 1.2 },
    { wave: 'noise', hertz: [1400, 50], seconds: 1.1, gain: 1.1 },
  ],
  static: [
    { wave: 'noise', hertz: [7000, 2500], seconds: 0.6, gain: 0.25 },
    { wave: 'saw', hertz: [1900, 300], seconds: 0.25, gain: 0.06 },
    { wave: 'saw', hertz: [400, 1700], seconds: 0.25, gain: 0.06, delay: 0.22 },
  ],
  warp: [
    { wave: 'sine', hertz: [180, 2400], seconds: 0.22, gain: 0.3 },
    { wave: 'sine', hertz: [2400, 120], seconds: 0.45, gain: 0.25, delay: 0.18 },
  ],
  power: [
    { wave: 'saw', hertz: [90, 330], seconds: 0.5, gain: 0.12, attack: 0.1 },
    { wave: 'sine', hertz: [270, 990], seconds: 0.5, gain: 0.18, attack: 0.1 },
  ],
  chime: notes([784, 1047], 0.1, 0.18),
  hit: notes([1500], 0.03, 0.16),
  critical: notes([1500, 2250], 0.045, 0.2),
  kill: notes([660, 880, 1320], 0.08, 0.22),
  locked: notes([1250, 1250, 1670], 0.06, 0.14),
  gained: notes([523, 659, 784], 0.12, 0.2),
  lost: notes([466, 392, 311], 0.14, 0.2),
  count: notes([660], 0.09, 0.25),
} as const satisfies Record<string, readonly Voice[]>;

export type SoundName = keyof typeof RECIPES;

/** The sound that an ability's cue names. A name without a recipe sounds like something powering up. */
export function soundNamed(name: string): SoundName {
  return Object.hasOwn(RECIPES, name) ? (name as SoundName) : 'power';
}
