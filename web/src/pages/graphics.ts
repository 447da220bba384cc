import { Problem } from '../sdk/problem';
import { gpuName } from '../sdk/quality/device';
import { later } from './texts';

const GAME_FILE = /\/games\/[^/]+\/[^/]+\/([^\s?:]+)[^\s:]*:(\d+):\d+/;
const NO_WEBGL = later(
  'This game needs WebGL 2, which this browser does not offer. Turn on hardware acceleration, or use another browser.',
);

/** Explains what a view threw. */
export function drawingProblem(error: unknown, context: string): Problem {
  const lacksWebGl = error instanceof Error && /webgl/i.test(error.message) && gpuName() === undefined;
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
