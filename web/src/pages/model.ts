/** What the pages show: the player, the game that is picked, and the way into its matches. */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { loadRules, loadView } from '../sdk/games';
import { Pace } from '../sdk/quality/pace';
import { SAFE_LIMIT, within } from '../sdk/quality/tiers';
import { Client, Editions, Problem } from '../sdk/services';
import type { Edition, Game, Services } from '../sdk/services';
import { pause } from '../sdk/services/chance';
import type { GameModule } from '../sdk/view';
import { deviceLabel } from './device';
import { followDrafts } from './drafts';
import { place, replace } from './navigation';
import { Play } from './play';
import { Preferences } from './preferences';
import { isTestRealm, plainName } from './realms';
import { later, t } from './texts';
import { trackSessions } from './tracking';
import { followReleases, takeTexts } from './updates';
import { Versions } from './versions';

/** Milliseconds. */
const TEXTS_WAIT = 3000;

export interface LoadedGame extends Edition {
  readonly listing: Game;
  readonly services: Services;
  readonly view: GameModule;
  readonly rules: WebAssembly.Module;
}

interface Opening {
  readonly name: string | undefined;
  readonly done: Promise<void>;
  /** Aborted when another game is opened. */
  readonly wanted: AbortController;
  hasFailed?: boolean;
}

export class Model {
  readonly preferences = new Preferences();
  readonly client = new Client({ label: deviceLabel() });
  /** The most that the server allows this device. */
  readonly limit = computed(() => this.client.boot.value?.quality ?? SAFE_LIMIT);
  /** What the player has chosen of that. */
  readonly allowance = computed(() => within(this.limit.value, this.preferences.quality.value));
  readonly tier = computed(() => this.allowance.value.tier);
  readonly pace = new Pace(() => this.allowance.peek());
  readonly editions = new Editions(this.client.files, this.tier);
  readonly games = signal<readonly Game[]>([]);
  /** The name of the game that is picked, whether or not it has loaded. */
  readonly picked = signal<string | null>(null);
  /** It is another object after each release. */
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
  readonly versions = new Versions(this.client);
  readonly play: Play = new Play(this);
  private opening: Opening | null = null;
  private servicesAsked = 0;

  constructor() {
    const { client } = this;
    trackSessions(this);
    place.subscribe(() => {
      if (this.game.peek()) this.problem.value = null;
    });
    this.preferences.region.subscribe((region) => (client.preferredRegion.value = region));
    // A server that comes back may have other prices.
    computed(() => client.revisionOf('server')).subscribe((outages) => {
      if (outages > 0) this.reviseServices().catch(() => null);
    });
    // A test realm opens and closes while the page is open.
    computed(() => client.boot.value?.games.map(({ name }) => name).join()).subscribe(() => {
      if (this.games.peek().length > 0) this.reviseGames().catch(() => null);
    });
    effect(() => {
      const isStranded = client.isGone.value && this.play.scene.value.screen === 'lobby';
      if (isStranded) untracked(() => this.leaveRealm(this.picked.value));
    });
  }

  /** Loads the game of this name, or else the server's first, unless that has been tried, or is under way. */
  open(name: string | undefined, { again = false } = {}): Promise<void> {
    if (again && this.opening?.hasFailed) this.close();
    const resolved = (wanted: string | undefined): string | undefined => wanted ?? this.games.peek()[0]?.name;
    if (!this.opening || resolved(this.opening.name) !== resolved(name)) {
      if (this.opening && !this.game.peek()) this.problem.value = null;
      this.close();
      const wanted = new AbortController();
      const opening: Opening = { name, wanted, done: this.load(name, wanted.signal) };
      this.opening = opening;
      void opening.done.then(() => (opening.hasFailed = this.game.peek() === null));
    }
    return this.opening.done;
  }

  retry(): void {
    const name = this.opening?.name;
    this.close();
    this.problem.value = null;
    void this.open(name);
  }

  tell(text: string): void {
    this.news.value = { text };
  }

  async reviseServices(): Promise<void> {
    const [name, turn] = [this.game.value?.listing.name, ++this.servicesAsked];
    if (name === undefined) return;
    const services = await this.client.call('GET /v1/services', { game: name });
    const game = this.game.value;
    if (game?.listing.name === name && turn === this.servicesAsked) this.game.value = { ...game, services };
  }

  /** The game that is loaded keeps its bundle, and takes new modes only from a listing of that bundle. */
  async reviseGames(): Promise<void> {
    const games = (this.games.value = await this.listGames());
    const game = this.game.value;
    const listing = games.find(({ name, bundle }) => name === game?.listing.name && bundle === game.listing.bundle);
    if (game && listing) this.game.value = { ...game, listing };
  }

  private close(): void {
    this.opening?.wanted.abort();
    this.opening = null;
    this.editions.close();
  }

  private async listGames(): Promise<Game[]> {
    const { games } = await this.client.call('GET /v1/games');
    followDrafts(games, () => this.client.call('GET /v1/games'));
    // A game on a studio's own servers has no view here.
    return games.filter(({ outside }) => !outside);
  }

  private leaveRealm(name: string | null | undefined): void {
    if (!name || !isTestRealm(name)) return;
    this.tell(t('The test realm is closed. This is the live game.'));
    replace({ ...place.value, game: plainName(name) });
  }

  private async load(name: string | undefined, wanted: AbortSignal): Promise<void> {
    batch(() => {
      this.picked.value = name ?? null;
      this.game.value = null;
    });
    try {
      const [games] = await Promise.all([this.listGames(), this.client.start()]);
      wanted.throwIfAborted();
      this.games.value = games;
      const named = games.find((game) => game.name === name);
      if (!named && isTestRealm(name)) {
        this.leaveRealm(name);
        return;
      }
      const listed = named ?? games[0];
      if (!listed) throw new Problem(later('This server has no games.'));
      this.picked.value = listed.name;
      const listing = await this.inOwnVersion(listed, wanted);
      this.client.choose(listing);
      const bundle = Promise.all([loadView(listing), loadRules(listing)]);
      const [[view, rules], released] = await Promise.all([bundle, this.loadRelease(listing.name, bundle, wanted)]);
      wanted.throwIfAborted();
      const game = { listing, view, rules, ...released };
      await this.play.prepare(game);
      wanted.throwIfAborted();
      this.game.value = game;
      wanted.addEventListener('abort', followReleases(this, game));
      wanted.addEventListener('abort', this.versions.tellGroup());
    } catch (error) {
      if (!wanted.aborted) this.problem.value = Problem.from(error, later('The game could not be loaded'));
    }
  }

  private async inOwnVersion(listed: Game, wanted: AbortSignal): Promise<Game> {
    const [{ name }, version] = [listed, this.versions.wanted(listed, this.games.value)];
    if (version === listed.version) return listed;
    this.client.choose({ name, version });
    const games = await this.listGames();
    wanted.throwIfAborted();
    this.games.value = games;
    return games.find((game) => game.name === name) ?? listed;
  }

  private async loadRelease(
    game: string,
    bundle: Promise<unknown>,
    wanted: AbortSignal,
  ): Promise<Edition & Pick<LoadedGame, 'services'>> {
    const { release } = await this.client.reboot();
    wanted.throwIfAborted();
    const [edition, services] = await Promise.all([
      this.editions.take(game, release, wanted, bundle),
      this.client.call('GET /v1/services', { game }),
      // The game can be played in its source language until they come.
      Promise.race([takeTexts(this.client, release), pause(TEXTS_WAIT, wanted)]).catch(() => null),
    ]);
    return { ...edition, services };
  }
}
