import { Problem } from '../sdk/problem';

/** What draws WebGL 2 in this browser. */
export type Graphics = 'none' | 'software' | 'hardware';

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|software|basic render/i;
const GAME_FILE = /\/games\/[^/]+\/[^/]+\/([^\s?:]+)[^\s:]*:(\d+):\d+/;
const NO_WEBGL =
  'This game needs WebGL 2, which this browser does not offer. Turn on hardware acceleration, or use another browser.';

export function probeGraphics(): Graphics {
  const context = document.createElement('canvas').getContext('webgl2');
  if (!context) return 'none';
  const details = context.getExtension('WEBGL_debug_renderer_info');
  const renderer = String(context.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  context.getExtension('WEBGL_lose_context')?.loseContext();
  return SOFTWARE_RENDERERS.test(renderer) ? 'software' : 'hardware';
}

/** Explains what a view threw. */
export function drawingProblem(error: unknown, context: string): Problem {
  const lacksWebGl = error instanceof Error && /webgl/i.test(error.message) && probeGraphics() === 'none';
  return lacksWebGl ? new Problem(NO_WEBGL) : Problem.from(error, `${context}${placeOf(error)}`);
}

/** The innermost line of a game's own files in an error's stack. */
function placeOf(error: unknown): string {
  const [, file, line] = (error instanceof Error && GAME_FILE.exec(error.stack ?? '')) || [];
  return file ? ` (${file}, line ${line})` : '';
}

export function isTouchScreen(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}
