import dataUrl from '@fontsource/chakra-petch/files/chakra-petch-latin-600-normal.woff2?inline';

/** A rule with the bytes in it, since the HUD of a video clip has only what its style sheet holds. */
export const TYPEFACE = `@font-face { font-family: 'Mechs HUD'; font-weight: 100 900; src: url('${dataUrl}'); }`;
