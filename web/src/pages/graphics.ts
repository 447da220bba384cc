/** What draws WebGL 2 in this browser. */
export type Graphics = 'none' | 'software' | 'hardware';

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|software|basic render/i;

export function probeGraphics(): Graphics {
  const context = document.createElement('canvas').getContext('webgl2');
  if (!context) return 'none';
  const details = context.getExtension('WEBGL_debug_renderer_info');
  const renderer = String(context.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  context.getExtension('WEBGL_lose_context')?.loseContext();
  return SOFTWARE_RENDERERS.test(renderer) ? 'software' : 'hardware';
}

export function isTouchScreen(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}
