/** The games on the server, and their bundles. */
import { Problem } from './problem';
import type { GameModule } from './view';
import type { PackedContent } from './worker/protocol';

const VIEW_INTERFACE: GameModule['interfaceVersion'] = 1;
/** Milliseconds. */
const LISTING_LIMIT = 15_000;

export interface ModeListing {
  readonly name: string;
  /** Each team's size. */
  readonly teams: readonly number[];
  /** The size of one more team, which only bots play. */
  readonly enemies: number;
  /** Whether it is played with no server. */
  readonly local: boolean;
  readonly authority: 'server' | 'lockstep' | 'quorum';
}

export interface GameListing {
  readonly name: string;
  readonly modes: readonly ModeListing[];
  /** The id of its content. */
  readonly content: string;
  /** The folder that holds `view.js` and `game.wasm`. Its name changes with their contents. */
  readonly bundle: string;
}

export async function listGames(): Promise<readonly GameListing[]> {
  const response = await get('/v1/games', { signal: AbortSignal.timeout(LISTING_LIMIT) });
  if (!response.ok) throw new Problem(`The server did not list its games (HTTP ${response.status}).`);
  return ((await response.json()) as { games: GameListing[] }).games;
}

export async function loadView(game: GameListing): Promise<GameModule> {
  const url = fileOf(game, 'view.js');
  const view = (await import(/* @vite-ignore */ url).catch(async (error: unknown) => {
    // An import does not say whether the file is missing or broken.
    await fetchFile(url);
    throw new Problem(Problem.from(error, 'The game could not be loaded').message, true);
  })) as Partial<GameModule>;
  if (view.interfaceVersion !== VIEW_INTERFACE) {
    const found = String(view.interfaceVersion);
    throw new Problem(`The view of ${game.name} has interfaceVersion ${found}, and this page needs ${VIEW_INTERFACE}.`);
  }
  if (!view.about || !view.mount) throw new Problem(`The view of ${game.name} must export about and mount.`);
  return view as GameModule;
}

export async function loadRules(game: GameListing): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (await fetchFile(fileOf(game, 'game.wasm'))).arrayBuffer());
}

export async function loadContent({ content: id }: GameListing): Promise<PackedContent> {
  return { id, packed: new Uint8Array(await (await fetchFile(`/v1/content/${id}`)).arrayBuffer()) };
}

function fileOf({ bundle }: GameListing, name: string): string {
  return `${bundle.replace(/\/$/, '')}/${name}`;
}

async function fetchFile(url: string): Promise<Response> {
  const response = await get(url);
  // A server holds only its own version of a bundle.
  if (response.status === 404) throw Problem.otherVersion();
  if (!response.ok) throw new Problem(`The server did not send the game (HTTP ${response.status}).`);
  return response;
}

export async function get(url: string, options?: RequestInit): Promise<Response> {
  return fetch(url, options).catch(() => {
    throw Problem.unreachable();
  });
}
