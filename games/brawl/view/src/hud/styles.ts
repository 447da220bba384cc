import typeface from '@fontsource/fredoka/files/fredoka-latin-600-normal.woff2?inline';
import buttons from './buttons.css?inline';
import panels from './panels.css?inline';
import shapes from './shapes.css?inline';

/** The typeface's bytes are in it, since the HUD of a video clip has only what its style sheet holds. */
export const STYLES = [
  `@font-face { font-family: 'Brawl HUD'; font-weight: 100 900; src: url('${typeface}'); }`,
  panels,
  buttons,
  shapes,
].join('\n');
