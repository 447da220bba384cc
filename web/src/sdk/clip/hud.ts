/**
 * A HUD as an image. A page cannot read its own pixels, but it can draw an SVG that holds a copy of its elements.
 * Such an image loads nothing, so it has only the styles inside the stage, and fonts and images that are data URLs.
 */
import { Problem } from '../problem';
import { later } from '../texts/later';
import type { Size } from './plan';

/** One of these in a player's name would spoil the whole image. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** In an image a canvas is an empty element with no size. Any rule of the view's own overrides this one. */
const CANVAS_STYLE = `@layer matchlock-clip {
  canvas { display: inline-block; width: calc(var(--clip-width) * 1px); aspect-ratio: var(--clip-shape); }
}`;

/** All of a stage but its `pictures`, where the image is clear. The stage is read before this returns. */
export function photographHud(root: HTMLElement, pictures: readonly Element[], size: Size): Promise<HTMLImageElement> {
  const copy = root.cloneNode(true) as HTMLElement;
  const { color, fontFamily, fontSize } = getComputedStyle(root);
  Object.assign(copy.style, { position: 'relative', opacity: '1', overflow: 'hidden', color, fontFamily, fontSize });
  const originals = root.querySelectorAll('canvas');
  copy.querySelectorAll('canvas').forEach((standIn, index) => {
    const original = originals.item(index);
    if (pictures.includes(original)) clearBehind(standIn);
    else if (original.clientWidth > 0) imitate(original, standIn);
  });

  const markup = new XMLSerializer().serializeToString(copy).replace(NOT_XML, '\uFFFD');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}">
    <style>${CANVAS_STYLE}</style><foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = (): void => resolve(image);
    image.onerror = (): void => {
      reject(new Problem(later('This browser cannot draw the HUD in a video. Turn the HUD off.')));
    };
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  });
}

function clearBehind(picture: HTMLElement): void {
  for (let layer: HTMLElement | null = picture; layer; layer = layer.parentElement) layer.style.background = 'none';
}

function imitate(original: HTMLCanvasElement, { style }: HTMLElement): void {
  style.setProperty('--clip-width', String(original.width));
  style.setProperty('--clip-shape', `${original.width} / ${original.height}`);
  style.backgroundImage = `url(${original.toDataURL()})`;
  style.backgroundSize = '100% 100%';
}
