import dataUrl from '@fontsource/chakra-petch/files/chakra-petch-latin-600-normal.woff2?inline';

/** Adds the HUD's typeface to the page until `signal` aborts. It comes as bytes, so a page's CSP need not allow it. */
export function addTypeface(signal: AbortSignal): void {
  const bytes = Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
  const face = new FontFace('Mechs HUD', bytes, { weight: '100 900' });
  document.fonts.add(face);
  signal.addEventListener('abort', () => document.fonts.delete(face));
}
