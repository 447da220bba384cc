/*! Includes Mediabunny (Mozilla Public License 2.0), whose source is at https://github.com/Vanilagy/mediabunny */
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from 'mediabunny';
import type { OutputFormat } from 'mediabunny';
import { Problem } from '../problem';
import { later } from '../texts/later';
import { FRAME_RATE } from './plan';

const BITS_A_PIXEL = 0.2;

/** Turns what a canvas shows into a video file. The muxer is large, so import this module only on demand. */
export class Encoder {
  private constructor(
    private readonly source: CanvasSource,
    private readonly output: Output<OutputFormat, BufferTarget>,
  ) {}

  static async open(film: HTMLCanvasElement): Promise<Encoder> {
    const { width, height } = film;
    const quality = new Quality({ bitrate: Math.round(width * height * FRAME_RATE * BITS_A_PIXEL) });
    const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, quality });
    if (!codec) {
      const text = later('This browser cannot encode H.264, VP9 or VP8 video of {width} by {height}.');
      throw Problem.worded({ text, values: { width: String(width), height: String(height) } });
    }

    const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
    const output = new Output({ format, target: new BufferTarget() });
    const source = new CanvasSource(film, { codec, quality });
    output.addVideoTrack(source, { frameRate: FRAME_RATE });
    await output.start();
    return new Encoder(source, output);
  }

  /** Takes the canvas as the frame of this number, and waits while the encoder is behind. */
  add(index: number): Promise<void> {
    return this.source.add(index / FRAME_RATE, 1 / FRAME_RATE);
  }

  async finish(): Promise<Blob> {
    const { output } = this;
    await output.finalize();
    if (!output.target.buffer) throw new Problem(later('The encoder wrote no video.'));
    return new Blob([output.target.buffer], { type: output.format.mimeType });
  }

  /** Frees the encoder. A failure here would only hide the one that led to it. */
  abandon(): Promise<void> {
    return this.output.cancel().catch(() => undefined);
  }
}
