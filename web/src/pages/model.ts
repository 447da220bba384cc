/** What the pages show: the player, the game that is picked, and the way into its matches. */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { loadContent, loadRules, loadView } from '../sdk/games';
import { Client, Problem } from '../sdk/services';
import type { Game, Services } from '../sdk/services';
import type { GameModule } from '../sdk/view';
import type { PackedContent } from '../sdk/worker/protocol';
import { deviceLabel } from './device';
import { followDrafts } from './drafts';
import { place } from './navigation';
import { Play } from './play';
import { Preferences } from './preferences';

export interface LoadedGame {
  readonly listing: Game;
  readonly services: Services;
  readonly view: GameModule;
  readonly rules: WebAssembly.Module;
  readonly content: PackedContent;
}

interface Opening {
  readonly name: string | undefined;
  readonly done: Promise<void>;
  hasFailed?: boolean;
}

export class Model {
  readonly preferences = new Preferences();
  readonly client = new Client({ label: deviceLabel() });
  readonly games = signal<readonly Game[]>([]);
  /** The name of the game that is picked, whether or not it has loaded. */
  readonly picked = signal<string | null>(null);
  readonly game = signal<LoadedGame | null>(null);
  /** The id of the queue that the player last chose. */
  readonly chosenQueue = signal<string | null>(null);
  /** What the lobby's main button joins. */
  readonly queue = computed(() => {
    const queues = this.game.value?.services.matchmaking.queues ?? [];
    return queues.find(({ id }) => id === this.chosenQueue.value) ?? queues[0] ?? null;
  });
  /** Whether it is for this player to queue, alone or for a party. */
  readonly leads = computed(() => {
    const party = this.client.activity.value?.party;
    return !party || party.members[0]?.player_id === this.client.playerId.value;
  });
  /** It is shown until the player moves on. */
  readonly problem = signal<Problem | null>(null);
  /** What to tell the player for a moment. */
  readonly news = signal<{ readonly text: string } | null>(null);
  readonly play: Play = new Play(this);
  private opening: Opening | null = null;

  constructor() {
    place.subscribe(() => {
      if (this.game.peek()) this.problem.value = null;
    });
    // A server that comes back may have other prices.
    const outages = computed(() => this.client.revisionOf('server'));
    effect(() => {
      if (outages.value > 0) untracked(() => this.reviseServices()).catch(() => null);
    });
  }

  /** Loads the game of this name, or else the server's first, unless that has been tried, or is under way. */
  open(name: string | undefined, { again = false } = {}): Promise<void> {
    if (again && this.opening?.hasFailed) this.opening = null;
    const resolved = (wanted: string | undefined): string | undefined => wanted ?? this.games.peek()[0]?.name;
    if (!this.opening || resolved(this.opening.name) !== resolved(name)) {
      if (this.opening && !this.game.peek()) this.problem.value = null;
      const opening: Opening = { name, done: this.load(name, () => this.opening === opening) };
      this.opening = opening;
      void opening.done.then(() => (opening.hasFailed = this.game.peek() === null));
    }
    return this.opening.done;
  }

  retry(): void {
    const name = this.opening?.name;
    this.opening = null;
    this.problem.value = null;
    void this.open(name);
  }

  tell(text: string): void {
    this.news.value = { text };
  }

  async reviseServices(): Promise<void> {
    const game = this.game.value;
    if (!game) return;
    const services = await this.client.call('GET /v1/services', { game: game.listing.name });
    if (this.game.value === game) this.game.value = { ...game, services };
  }

  private async load(name: string | undefined, isWanted: () => boolean): Promise<void> {
    batch(() => {
      this.picked.value = name ?? null;
      this.game.value = null;
    });
    try {
      const [offered] = await Promise.all([this.client.call('GET /v1/games'), this.client.start()]);
      followDrafts(offered.games, () => this.client.call('GET /v1/games'));
      // A game on a studio's own servers has no view here.
      const games = offered.games.filter(({ outside }) => !outside);
      const listing = games.find((game) => game.name === name) ?? games[0];
      if (!listing) throw new Problem('This server has no games.');
      if (!isWanted()) return;
      this.games.value = games;
      this.picked.value = listing.name;
      this.client.choose(listing);
      const [services, view, rules, content] = await Promise.all([
        this.client.call('GET /v1/services', { game: listing.name }),
        loadView(listing),
        loadRules(listing),
        loadContent(listing),
      ]);
      const game = { listing, services, view, rules, content };
      if (isWanted()) await this.play.prepare(game);
      if (isWanted()) this.game.value = game;
    } catch (error) {
      if (isWanted()) this.problem.value = Problem.from(error, 'The game could not be loaded');
    }
  }
}
