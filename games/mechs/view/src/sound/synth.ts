import { TURN } from '../maths/curves';
import { signedHash } from '../maths/hash';

/** One layer of a sound: a wave whose pitch glides while it dies away. For noise, the pitch is a low-pass filter's. */
export interface Voice {
  readonly wave: 'sine' | 'saw' | 'noise';
  /** The pitch at the start and at the end, in hertz. */
  readonly hertz: readonly [number, number];
  readonly seconds: number;
  readonly gain: number;
  readonly delay?: number;
  readonly attack?: number;
}

export const SAMPLE_RATE = 32_000;

function addVoice(samples: Float32Array, voice: Voice): void {
  const { wave, hertz, seconds, gain, delay = 0, attack = 0.003 } = voice;
  const first = Math.floor(delay * SAMPLE_RATE);
  const count = Math.floor(seconds * SAMPLE_RATE);
  let phase = 0;
  let rough = 0;
  let smooth = 0;
  for (let index = 0; index < count; index++) {
    const share = index / count;
    const step = (hertz[0] * (hertz[1] / hertz[0]) ** share) / SAMPLE_RATE;
    phase = (phase + step) % 1;
    let value = wave === 'sine' ? Math.sin(phase * TURN) : phase * 2 - 1;
    if (wave === 'noise') {
      const opening = 1 - Math.exp(-TURN * step);
      rough += (signedHash(count, index) - rough) * opening;
      smooth += (rough - smooth) * opening;
      // A narrower filter lets less through; this keeps the loudness level as it closes.
      value = smooth / Math.sqrt(opening);
    }
    const envelope = Math.min(1, index / (attack * SAMPLE_RATE)) * (1 - share) ** 2.5;
    samples[first + index] = (samples[first + index] ?? 0) + value * envelope * gain;
  }
}

/** Mixes voices into samples between -1 and 1. */
export function synthesise(voices: readonly Voice[]): Float32Array {
  const seconds = Math.max(...voices.map((voice) => voice.seconds + (voice.delay ?? 0)));
  const samples = new Float32Array(Math.ceil(seconds * SAMPLE_RATE) + 1);
  for (const voice of voices) addVoice(samples, voice);
  return samples.map(Math.tanh);
}
