import type { Cue } from './cues';
import { TUNES } from './tunes';

const VOLUME = 0.4;
/** Of the cues that begin in one frame. */
const MOST_AT_ONCE = 6;
const SILENCE = 0.001;

export class Speaker {
  private context: AudioContext | null = null;
  private played = new Set<string>();

  constructor(signal: AbortSignal) {
    for (const gesture of ['pointerup', 'keydown']) addEventListener(gesture, this.wake.bind(this), { signal });
    signal.addEventListener('abort', () => void this.context?.close().catch(() => undefined));
  }

  /** Cues that pass in silence count as played, so that none bursts out after a pause. */
  play(cues: readonly Cue[], audible: boolean): void {
    const due = cues.filter(({ key }) => !this.played.has(key));
    this.played = new Set(cues.map(({ key }) => key));
    if (!audible || due.length === 0) return;
    if (!this.context) this.wake();
    if (this.context?.state !== 'running') return;
    for (const cue of due.sort((a, b) => b.gain - a.gain).slice(0, MOST_AT_ONCE)) sound(this.context, cue);
  }

  /** A browser allows sound only after a gesture, and warns about an earlier attempt. */
  private wake(): void {
    if ('userActivation' in navigator && !navigator.userActivation.hasBeenActive) return;
    this.context ??= new AudioContext();
    if (this.context.state !== 'running') this.context.resume().catch(() => undefined);
  }
}

function sound(context: AudioContext, { sound: name, gain, pan }: Cue): void {
  const { wave, notes, seconds, slide, volume } = TUNES[name];
  const [voice, envelope] = [new OscillatorNode(context, { type: wave }), new GainNode(context, { gain: 0 })];
  // A single note varies a little, so that a row of bites does not sound like a loop.
  const pitch = notes.length > 1 || slide === 1 ? 1 : 0.9 + Math.random() * 0.2;
  let time = context.currentTime;
  for (const note of notes) {
    voice.frequency.setValueAtTime(note * pitch, time);
    voice.frequency.exponentialRampToValueAtTime(note * pitch * slide, time + seconds);
    envelope.gain.setValueAtTime(SILENCE, time).linearRampToValueAtTime(SILENCE + gain * volume * VOLUME, time + 0.008);
    time += seconds;
    envelope.gain.exponentialRampToValueAtTime(SILENCE, time);
  }
  voice.connect(envelope).connect(new StereoPannerNode(context, { pan })).connect(context.destination);
  voice.start();
  voice.stop(time);
}
