/** Notes that follow each other, of which each slides to `slide` times its pitch. */
export interface Tune {
  readonly wave: OscillatorType;
  /** In hertz. */
  readonly notes: readonly number[];
  /** Of one note. */
  readonly seconds: number;
  readonly slide: number;
  readonly volume: number;
}

export const TUNES = {
  alarm: { wave: 'triangle', notes: [440, 330, 440, 330], seconds: 0.2, slide: 1, volume: 0.5 },
  bite: { wave: 'sine', notes: [560], seconds: 0.08, slide: 1.9, volume: 0.35 },
  blast: { wave: 'sawtooth', notes: [130], seconds: 0.35, slide: 0.25, volume: 0.5 },
  block: { wave: 'sine', notes: [1300], seconds: 0.14, slide: 0.9, volume: 0.3 },
  cast: { wave: 'triangle', notes: [280], seconds: 0.22, slide: 3.2, volume: 0.5 },
  count: { wave: 'sine', notes: [660], seconds: 0.16, slide: 1, volume: 0.4 },
  fall: { wave: 'square', notes: [520, 390, 260], seconds: 0.11, slide: 0.8, volume: 0.22 },
  hit: { wave: 'square', notes: [210], seconds: 0.11, slide: 0.3, volume: 0.35 },
  learn: { wave: 'sine', notes: [880, 1319], seconds: 0.11, slide: 1, volume: 0.4 },
  level_up: { wave: 'triangle', notes: [523, 659, 784, 1047], seconds: 0.09, slide: 1, volume: 0.55 },
  swing: { wave: 'triangle', notes: [700], seconds: 0.1, slide: 0.25, volume: 0.25 },
} as const satisfies Record<string, Tune>;

export type SoundName = keyof typeof TUNES;
