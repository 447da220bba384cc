import { paceOf, placeSound, Playlist } from './playlist';
import type { Cue, Listener } from './playlist';
import { RECIPES } from './recipes';
import type { SoundName } from './recipes';
import { SAMPLE_RATE, synthesise } from './synth';

const VOLUME = 0.5;
const MOST_VOICES = 24;
const INAUDIBLE = 0.04;

/** Plays cues through WebAudio. */
export class Speaker {
  private readonly playlist = new Playlist();
  private readonly buffers = new Map<SoundName, AudioBuffer>();
  private output: DynamicsCompressorNode | null = null;
  private context: AudioContext | null = null;
  /** What is sounding, each with its own pitch. */
  private readonly voices = new Map<AudioBufferSourceNode, number>();

  constructor(signal: AbortSignal) {
    for (const gesture of ['pointerup', 'keydown']) window.addEventListener(gesture, this.wake.bind(this), { signal });
    this.wake();
  }

  /** Cues that pass in silence count as played, so that none bursts out after a pause or a jump. */
  play(cues: readonly Cue[], listener: Listener, speed: number): void {
    const pace = paceOf(speed);
    for (const cue of this.playlist.due(cues)) {
      if (pace > 0) this.start(cue, listener);
    }
    for (const [source, pitch] of this.voices) {
      if (pace > 0) source.playbackRate.value = pitch * pace;
      else source.stop();
    }
  }

  dispose(): void {
    this.context?.close().catch(() => undefined);
  }

  /** A browser allows sound only after a gesture, and warns about an earlier attempt. */
  private wake(): void {
    if ('userActivation' in navigator && !navigator.userActivation.hasBeenActive) return;
    if (!this.context) {
      this.context = new AudioContext();
      this.output = new DynamicsCompressorNode(this.context, { threshold: -14, ratio: 6 });
      this.output.connect(this.context.destination);
    }
    if (this.context.state !== 'running') this.context.resume().catch(() => undefined);
  }

  private start(cue: Cue, listener: Listener): void {
    const { context, output } = this;
    const { gain, pan } = placeSound(cue.at, listener);
    if (context?.state !== 'running' || !output || gain < INAUDIBLE) return;
    if (this.voices.size >= MOST_VOICES && gain < 1) return;

    // A slightly different pitch each time keeps rapid fire from sounding like a loop.
    const pitch = cue.at ? 0.93 + Math.random() * 0.14 : 1;
    const source = new AudioBufferSourceNode(context, { buffer: this.buffer(cue.sound) });
    source
      .connect(new GainNode(context, { gain: gain * VOLUME }))
      .connect(new StereoPannerNode(context, { pan }))
      .connect(output);
    source.onended = (): void => {
      this.voices.delete(source);
    };
    this.voices.set(source, pitch);
    source.start();
  }

  private buffer(sound: SoundName): AudioBuffer {
    let buffer = this.buffers.get(sound);
    if (!buffer) {
      const samples = synthesise(RECIPES[sound]);
      buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
      buffer.getChannelData(0).set(samples);
      this.buffers.set(sound, buffer);
    }
    return buffer;
  }
}
