/** What the pages show, and what their buttons do. */
import { batch, signal } from '@preact/signals';
import { listGames, loadContent, loadRules, loadView } from '../sdk/games';
import type { GameListing } from '../sdk/games';
import { Problem } from '../sdk/problem';
import { SeatKeeper } from '../sdk/seats/keeper';
import { Session } from '../sdk/session';
import type { SessionState } from '../sdk/session';
import type { GameModule } from '../sdk/view';
import type { PackedContent } from '../sdk/worker/protocol';
import { drawingProblem } from './graphics';
import { DEFAULT_NAME, Preferences } from './preferences';

export interface LoadedGame {
  readonly listing: GameListing;
  readonly view: GameModule;
  readonly rules: WebAssembly.Module;
  readonly content: PackedContent;
}

export type Scene = { readonly screen: 'lobby' } | Extract<SessionState, { screen: 'joining' | 'match' }>;

const LOBBY: Scene = { screen: 'lobby' };

export class Model {
  readonly preferences = new Preferences();
  readonly games = signal<readonly GameListing[]>([]);
  /** The name of the game that is picked, whether or not it has loaded. */
  readonly picked = signal<string | null>(null);
  readonly game = signal<LoadedGame | null>(null);
  /** What the lobby's main button starts. */
  readonly mode = signal<string | null>(null);
  readonly scene = signal<Scene>(LOBBY);
  readonly problem = signal<Problem | null>(null);
  /** Whether the match being joined is one that the player was in before the page loaded. */
  readonly returning = signal(false);
  private readonly seats = new SeatKeeper();
  private session: Session | null = null;
  private openings = 0;

  /** The lobby loads its game when it is first shown, so that a link to a replay loads no other. */
  enter(name: string | null): void {
    if (this.openings === 0) void this.open(name);
  }

  /** Loads the game of this name, or else the server's first, and returns to any match that was left unfinished. */
  async open(name: string | null): Promise<void> {
    const opening = ++this.openings;
    this.session?.close();
    this.session = null;
    batch(() => {
      this.picked.value = name;
      this.game.value = null;
      this.problem.value = null;
    });
    try {
      const [games, seat] = await Promise.all([listGames(), this.seats.reclaim(name)]);
      const listing = games.find((game) => game.name === (name ?? seat?.game)) ?? games[0];
      if (!listing) throw new Problem('This server has no games.');
      this.games.value = games;
      const [view, rules, content] = await Promise.all([loadView(listing), loadRules(listing), loadContent(listing)]);
      if (opening !== this.openings) return;
      const game = { listing, view, rules, content };
      await this.sessionOf(game).loaded;
      if (opening === this.openings) this.adopt(game, seat?.game === listing.name ? seat.ticket : null);
    } catch (error) {
      if (opening === this.openings) this.problem.value = Problem.from(error, 'The game could not be loaded');
    }
  }

  play(mode = this.mode.value): void {
    const game = this.game.value;
    if (!game) return;
    this.problem.value = null;
    this.returning.value = false;
    this.scene.value = { screen: 'joining' };
    const name = this.preferences.name.value.trim() || null;
    const local = game.listing.modes.find((listed) => listed.local && listed.name === mode);
    if (local) this.sessionOf(game).playLocally(local.name, name ?? DEFAULT_NAME);
    else this.sessionOf(game).play({ mode, name });
  }

  leave(): void {
    this.session?.leave();
    this.scene.value = LOBBY;
  }

  /** Leaves the match because its view threw. */
  abandon(error: unknown): void {
    this.problem.value = drawingProblem(error, 'The game could not be drawn');
    this.leave();
  }

  private adopt(game: LoadedGame, ticket: string | null): void {
    const { name, modes } = game.listing;
    batch(() => {
      this.picked.value = name;
      this.mode.value = (modes.find(({ local }) => !local) ?? modes[0])?.name ?? null;
      this.game.value = game;
      if (ticket === null) return;
      this.returning.value = true;
      this.scene.value = { screen: 'joining' };
      this.sessionOf(game).resume(ticket);
    });
  }

  private sessionOf({ listing, rules, content }: LoadedGame): Session {
    return (this.session ??= new Session(rules, content, {
      onChange: (state) => this.follow(state),
      onTicket: (ticket) => (ticket === null ? this.seats.forget() : this.seats.keep(listing.name, ticket)),
    }));
  }

  private follow(state: SessionState): void {
    if (state.screen === 'crashed') this.session = null;
    batch(() => {
      if ('problem' in state) this.problem.value = state.problem ?? this.problem.value;
      this.scene.value = 'problem' in state ? LOBBY : state;
    });
  }
}
