/** Opens a replay with the game that it is of. */
import { loadContent, loadRules, loadView } from '../games';
import { Problem } from '../problem';
import type { Game, ReplayPlayer } from '../services/types';
import { later } from '../texts/later';
import type { GameModule } from '../view';
import { ReplayFile, Tape } from './file';

/** Where a file's bytes come from. */
export interface Origin {
  /** What a message calls it. */
  readonly name: string;
  readonly size: number;
  /** Its game, if that is known before the file is read. */
  readonly game: string | null;
  /** Who played, which a file does not say. */
  readonly players: readonly ReplayPlayer[];
  read(): Promise<ReadableStream<Uint8Array>>;
}

export interface OpenReplay {
  readonly game: string;
  readonly view: GameModule;
  readonly file: ReplayFile;
}

const LONGEST_GAME_NAME = 40;

export async function openReplay(games: readonly Game[], origin: Origin): Promise<OpenReplay> {
  try {
    Tape.admit(origin.size);
    // Any game's module can read a header, and so say which game the file is of.
    let found = await openWith(gameNamed(games, origin.game ?? games[0]?.name ?? ''), origin);
    if (typeof found === 'string') found = await openWith(gameNamed(games, found), origin);
    if (typeof found === 'string') throw new Error('the file changed while it was read');
    return found;
  } catch (error) {
    throw Problem.from(error, later('{name} cannot be played'), { name: origin.name });
  }
}

/** Returns the name of the file's game, if that is another. */
async function openWith(listing: Game, origin: Origin): Promise<OpenReplay | string> {
  const tape = await Tape.of(await loadRules(listing));
  await tape.take(await origin.read());
  const opening = tape.open();
  if ('otherGame' in opening) return opening.otherGame;
  const [view, { packed }] = await Promise.all([loadView(listing), loadContent(listing)]);
  return { game: listing.name, view, file: new ReplayFile(tape, opening, packed, origin.players) };
}

function gameNamed(games: readonly Game[], name: string): Game {
  const listing = games.find((game) => game.name === name);
  if (listing) return listing;
  throw new Error(`it is of the game “${name.slice(0, LONGEST_GAME_NAME)}”, which this server does not have`);
}
