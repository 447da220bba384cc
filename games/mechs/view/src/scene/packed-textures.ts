/** The textures of `content/packs/`. Each is a tile that multiplies a colour. */
import type { Assets } from 'matchlock/view';
import { RepeatWrapping, Texture } from 'three';
import { Decoded } from './decoded';

/** A texture that follows one path of the packs. It keeps what it shows until something better is decoded. */
export class PackedTexture {
  readonly texture: Texture;
  private shown: Decoded | null = null;
  private awaited: Decoded | null = null;

  /** Until there is an image, it is all one `grey`, from 0 to 1. */
  constructor(
    private readonly path: string,
    grey: number,
  ) {
    this.texture = new Texture(new ImageData(new Uint8ClampedArray(4).fill(grey * 255).fill(255, 3), 1, 1));
    this.texture.wrapS = this.texture.wrapT = RepeatWrapping;
    this.texture.needsUpdate = true;
  }

  get decoding(): boolean {
    return this.awaited?.pending ?? false;
  }

  update(assets: Assets): void {
    const file = assets.file(this.path);
    if (file && file !== (this.awaited ?? this.shown)?.file) {
      this.awaited?.release();
      this.awaited = Decoded.hold(file);
    }
    if (!this.awaited?.image) return;
    // The GPU's copy has the old size, so it cannot be written over.
    this.texture.dispose();
    this.texture.image = this.awaited.image;
    this.texture.needsUpdate = true;
    this.shown?.release();
    [this.shown, this.awaited] = [this.awaited, null];
  }

  dispose(): void {
    this.texture.dispose();
    this.shown?.release();
    this.awaited?.release();
    this.shown = this.awaited = null;
  }
}

export type PackedTextures = Readonly<Record<'armour' | 'wall' | 'sand' | 'paving' | 'clouds', PackedTexture>>;

/** Each grey is its file's average. */
export function packedTextures(): PackedTextures {
  return {
    armour: new PackedTexture('textures/armour.png', 0.78),
    wall: new PackedTexture('textures/wall.png', 0.78),
    sand: new PackedTexture('textures/sand.png', 0.5),
    paving: new PackedTexture('textures/paving.png', 0.5),
    clouds: new PackedTexture('textures/clouds.png', 0.5),
  };
}
