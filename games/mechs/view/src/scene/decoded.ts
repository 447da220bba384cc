/** Images that are decoded off the frame, once for all mounted views. So a clip is textured from its first frame. */

const OPTIONS: ImageBitmapOptions = { imageOrientation: 'flipY', colorSpaceConversion: 'none' };

const HELD = new Map<Blob, Decoded>();

export class Decoded {
  /** Null until it is decoded, and for good if the file is no image. */
  image: ImageBitmap | null = null;
  pending = true;
  private holders = 0;

  private constructor(readonly file: Blob) {
    createImageBitmap(file, OPTIONS).then(
      (image) => {
        if (this.holders > 0) this.image = image;
        else image.close();
      },
      (error: unknown) => console.warn('A texture could not be decoded.', error),
    ).finally(() => (this.pending = false));
  }

  /** Each call needs a `release`. */
  static hold(file: Blob): Decoded {
    const decoded = HELD.get(file) ?? new Decoded(file);
    HELD.set(file, decoded);
    decoded.holders++;
    return decoded;
  }

  release(): void {
    if (--this.holders > 0) return;
    HELD.delete(this.file);
    this.image?.close();
  }
}
