/** Texts in the player's language, from a release's catalogues and the page's own. */
import { computed, signal, untracked } from '@preact/signals-core';
import type { ReadonlySignal, Signal } from '@preact/signals-core';
import type { components } from '../../generated/openapi';
import { Catalogue } from './texts/catalogue';
import type { CatalogueFile } from './texts/catalogue';
import { Phrasebook } from './texts/phrasebook';
import { lineageOf, negotiate, SOURCE } from './texts/tags';
import type { Texts, Values } from './view';

export type { CatalogueFile } from './texts/catalogue';
export { later } from './texts/later';

type Link = components['schemas']['Link'];
type Release = Pick<components['schemas']['Release'], 'texts' | 'default_language'>;

export interface LanguageSettings {
  /** The page's own catalogues, by language. Each is loaded when it is first needed. */
  readonly own?: Readonly<Record<string, () => Promise<CatalogueFile>>>;
  /** What to use until the player chooses, best first. By default the browser's languages. */
  readonly preferred?: readonly string[];
}

/** Where one catalogue comes from. */
interface Source {
  /** Its owner and its language. */
  readonly place: string;
  readonly version: string;
  readonly read: () => Promise<CatalogueFile>;
}

/** Whatever reads a text inside an effect or a component runs again when the language or a catalogue changes. */
export class Languages implements Texts {
  private readonly own: NonNullable<LanguageSettings['own']>;
  private readonly preferred: readonly string[];
  private readonly game = signal<{ release: Release; fetchFile: (link: Link) => Promise<Blob> } | null>(null);
  private readonly choice = signal<string | null>(null);
  private readonly book: Signal<Phrasebook>;
  private readonly loads = new Map<string, { version: string; done: Promise<Catalogue> }>();
  private readonly loaded = new Map<string, Catalogue>();
  private turn = 0;

  /** What the player chose, or null for the browser's language. */
  readonly chosen: ReadonlySignal<string | null> = this.choice;
  /** The languages that the game or the page has. */
  readonly available: ReadonlySignal<readonly string[]> = computed(() => {
    const tags = [SOURCE, ...Object.keys(this.own), ...Object.keys(this.game.value?.release.texts ?? {})];
    return [...new Map(tags.map((tag) => [lineageOf(tag)[0], tag])).values()];
  });

  constructor({ own = {}, preferred }: LanguageSettings = {}) {
    this.own = own;
    this.preferred = preferred ?? (typeof navigator === 'undefined' ? [] : navigator.languages);
    this.book = signal(new Phrasebook(negotiate(this.preferred, [SOURCE]) ?? SOURCE, []));
  }

  /** The language that is shown. It changes once its catalogues have come. */
  get language(): string {
    return this.book.value.language;
  }

  /** The same, as a tag that `Intl` is sure to accept. */
  get locale(): string {
    return this.book.value.locale;
  }

  get direction(): 'ltr' | 'rtl' {
    return this.book.value.direction;
  }

  readonly t = (text: string, values?: Values): string => {
    const book = this.book.value;
    return book.fill(book.find(text) ?? text, values);
  };

  readonly tc = (context: string, text: string, values?: Values): string => {
    const book = this.book.value;
    return book.fill(book.find(`${context}\u0004${text}`) ?? text, values);
  };

  readonly tn = (one: string, many: string, count: number, values?: Values): string => {
    const book = this.book.value;
    return book.fill(book.find(one, count) ?? (count === 1 ? one : many), { count, ...values });
  };

  /**
   * Uses a release's texts, or none. It fetches the catalogues that the language needs, unless it has them.
   * If one does not come, it keeps the one before, uses the others, and rejects. Another call tries again.
   */
  take(release: Release | null | undefined, fetchFile: (link: Link) => Promise<Blob>): Promise<void> {
    this.game.value = release ? { release, fetchFile } : null;
    return untracked(() => this.revise());
  }

  /** Changes to a language, or with null to the browser's. It rejects as `take` does. */
  choose(language: string | null): Promise<void> {
    this.choice.value = language;
    return untracked(() => this.revise());
  }

  private async revise(): Promise<void> {
    const turn = ++this.turn;
    const fallback = this.game.value?.release.default_language ?? SOURCE;
    const wishes = [this.choice.value ?? [], this.preferred, fallback].flat();
    const language = negotiate(wishes, this.available.value) ?? SOURCE;
    const sources = this.sourcesFor(language, fallback);
    const outcomes = await Promise.allSettled(sources.map((source) => this.load(source)));
    if (turn === this.turn) {
      const catalogues = sources.flatMap(({ place }, index) => {
        const outcome = outcomes[index];
        if (outcome?.status === 'fulfilled') this.loaded.set(place, outcome.value);
        return this.loaded.get(place) ?? [];
      });
      const hasNothing = catalogues.length === 0 && sources.length > 0 && !lineageOf(language).includes(SOURCE);
      if (!hasNothing) this.show(language, catalogues);
    }
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }

  private show(language: string, catalogues: readonly Catalogue[]): void {
    const shown = this.book.peek();
    const isSame = shown.language === language && shown.catalogues.length === catalogues.length
      && catalogues.every((catalogue, index) => catalogue === shown.catalogues[index]);
    if (!isSame) this.book.value = new Phrasebook(language, catalogues);
  }

  /** In the order in which they are asked. */
  private sourcesFor(language: string, fallback: string): Source[] {
    const wanted = lineageOf(language);
    const steps = [...new Set([...wanted, ...lineageOf(fallback)])];
    if (!wanted.includes(SOURCE)) return steps.flatMap((tag) => [...this.gameSource(tag), ...this.ownSource(tag)]);
    // The source texts are the page's English, and that of a game with no English catalogue.
    const hasEnglish = wanted.some((tag) => this.gameSource(tag).length > 0);
    return hasEnglish ? steps.flatMap((tag) => this.gameSource(tag)) : [];
  }

  private gameSource(tag: string): Source[] {
    const game = this.game.value;
    const link = game && entryFor(tag, game.release.texts);
    if (!link) return [];
    const read = async (): Promise<CatalogueFile> => {
      return JSON.parse(await (await game.fetchFile(link)).text()) as CatalogueFile;
    };
    return [{ place: `game ${tag}`, version: link.hash, read }];
  }

  private ownSource(tag: string): Source[] {
    const read = entryFor(tag, this.own);
    return read ? [{ place: `own ${tag}`, version: '', read }] : [];
  }

  private load({ place, version, read }: Source): Promise<Catalogue> {
    const begun = this.loads.get(place);
    if (begun?.version === version) return begun.done;
    const done = read().then((file) => new Catalogue(file));
    this.loads.set(place, { version, done });
    done.catch(() => this.loads.get(place)?.done === done && this.loads.delete(place));
    return done;
  }
}

function entryFor<Entry>(tag: string, entries: Readonly<Record<string, Entry>>): Entry | undefined {
  return Object.entries(entries).find(([language]) => lineageOf(language)[0] === tag)?.[1];
}
