/** What the pages show, and what their buttons do. */
import { batch, signal } from '@preact/signals';
import { listGames, loadRules, loadView } from '../sdk/games';
import type { GameListing } from '../sdk/games';
import { Problem } from '../sdk/problem';
import { Session } from '../sdk/session';
import type { SessionState } from '../sdk/session';
import type { GameModule } from '../sdk/view';
import { probeGraphics } from './graphics';
import { Preferences } from './preferences';

export interface LoadedGame {
  readonly listing: GameListing;
  readonly view: GameModule;
  readonly rules: WebAssembly.Module;
}

export type Scene = { readonly screen: 'lobby' } | Extract<SessionState, { screen: 'joining' | 'match' }>;

const LOBBY: Scene = { screen: 'lobby' };
const NO_WEBGL =
  'This game needs WebGL 2, which this browser does not offer. Turn on hardware acceleration, or use another browser.';

export class Model {
  readonly preferences = new Preferences();
  readonly games = signal<readonly GameListing[]>([]);
  /** The name of the game that is picked, whether or not it has loaded. */
  readonly picked = signal<string | null>(null);
  readonly game = signal<LoadedGame | null>(null);
  readonly mode = signal<string | null>(null);
  readonly scene = signal<Scene>(LOBBY);
  readonly problem = signal<Problem | null>(null);
  private session: Session | null = null;
  private openings = 0;

  /** Loads the game of this name, or else the server's first. */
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
      const games = await listGames();
      const listing = games.find((game) => game.name === name) ?? games[0];
      if (!listing) throw new Problem('This server has no games.');
      this.games.value = games;
      const [view, rules] = await Promise.all([loadView(listing), loadRules(listing)]);
      if (opening === this.openings) this.adopt({ listing, view, rules });
    } catch (error) {
      if (opening === this.openings) this.problem.value = Problem.from(error, 'The game could not be loaded');
    }
  }

  play(): void {
    const game = this.game.value;
    if (!game) return;
    this.problem.value = null;
    this.scene.value = { screen: 'joining' };
    this.session ??= new Session(game.rules, this.follow.bind(this));
    this.session.play({ mode: this.mode.value, name: this.preferences.name.value.trim() || null });
  }

  leave(): void {
    this.session?.leave();
    this.scene.value = LOBBY;
  }

  /** Leaves the match because its view threw. */
  abandon(error: unknown): void {
    const lacksWebGl = error instanceof Error && /webgl/i.test(error.message) && probeGraphics() === 'none';
    this.problem.value = lacksWebGl ? new Problem(NO_WEBGL) : Problem.from(error, 'The game could not be drawn');
    this.leave();
  }

  private adopt(game: LoadedGame): void {
    this.session = new Session(game.rules, this.follow.bind(this));
    batch(() => {
      this.picked.value = game.listing.name;
      this.mode.value = game.listing.modes[0]?.name ?? null;
      this.game.value = game;
    });
  }

  private follow(state: SessionState): void {
    if (state.screen === 'crashed') this.session = null;
    batch(() => {
      if ('problem' in state) this.problem.value = state.problem ?? this.problem.value;
      this.scene.value = 'problem' in state ? LOBBY : state;
    });
  }
}
