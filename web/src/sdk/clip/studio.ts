import { Problem } from '../problem';
import { later } from '../texts/later';
import type { Frame, GameModule, Stage, View } from '../view';
import { photographHud } from './hud';
import type { Size } from './plan';

/** A canvas that covers this share of the stage is the picture, or a layer of it. All else is the HUD. */
const PICTURE_SHARE = 0.5;

/** A view on a hidden stage, and the canvas that its frames are copied to. */
export class Studio {
  readonly film = document.createElement('canvas');
  private readonly root = document.createElement('div');
  private readonly pen: CanvasRenderingContext2D;
  private readonly view: View;

  constructor(game: GameModule, stage: Omit<Stage, 'root'>, size: Size) {
    const pen = Object.assign(this.film, size).getContext('2d', { alpha: false });
    if (!pen) throw new Problem(later('The browser has no memory left for a clip.'));
    this.pen = pen;
    const { root } = this;
    root.inert = true;
    root.style.cssText = `position: fixed; inset: 0; width: ${size.width}px; height: ${size.height}px; opacity: 0`;
    document.body.append(root);
    try {
      this.view = game.mount({ ...stage, root });
    } catch (error) {
      root.remove();
      throw error;
    }
  }

  /** A typeface starts to load only when it is first used, and the first frame would lack it. */
  async rehearse(frame: Frame): Promise<void> {
    this.view.draw(frame);
    this.root.getBoundingClientRect();
    await document.fonts.ready;
  }

  async shoot(frame: Frame, hud: boolean): Promise<void> {
    const { root, pen, film } = this;
    // Nothing may wait between the drawing and the copying: WebGL clears its canvas once it has been shown.
    this.view.draw(frame);
    const least = film.width * film.height * PICTURE_SHARE;
    const canvases = [...root.querySelectorAll('canvas')];
    const pictures = canvases.filter(({ clientWidth, clientHeight }) => clientWidth * clientHeight >= least);
    pen.fillStyle = 'black';
    pen.fillRect(0, 0, film.width, film.height);
    for (const picture of pictures) this.copy(picture);
    // A view with no canvas draws its picture with elements too.
    if (hud || pictures.length === 0) pen.drawImage(await photographHud(root, pictures, film), 0, 0);
  }

  dispose(): void {
    this.root.remove();
    this.view.dispose();
  }

  private copy(picture: HTMLCanvasElement): void {
    const { backgroundColor, objectFit } = getComputedStyle(picture);
    const box = picture.getBoundingClientRect();
    this.pen.fillStyle = backgroundColor;
    this.pen.fillRect(box.x, box.y, box.width, box.height);

    const scale = (objectFit === 'cover' ? Math.max : Math.min)(box.width / picture.width, box.height / picture.height);
    const fitted = { width: picture.width * scale, height: picture.height * scale };
    const { width, height } = objectFit === 'fill' ? box : fitted;
    this.pen.drawImage(picture, box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height);
  }
}
