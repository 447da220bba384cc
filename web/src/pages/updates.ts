/** Keeps a loaded game on the release that the server names, with no reload. Each part changes once it has come. */
import { computed, effect, untracked } from '@preact/signals';
import { insist } from '../sdk/services/chance';
import type { Client, Release } from '../sdk/services';
import type { LoadedGame, Model } from './model';
import { languages } from './texts';

/** Returns the function that stops it. */
export function followReleases(model: Model, { listing, release: first }: LoadedGame): () => void {
  const { client } = model;
  let taken = first;
  // A client that is too old may not be able to read the release.
  const named = computed(() => {
    const boot = client.boot.value;
    const release = boot?.game === listing.name && !boot.update_required ? boot.release : taken;
    return release.id === taken.id ? taken : release;
  });
  return effect(() => {
    const [release, taking] = [named.value, new AbortController()];
    const { signal } = taking;
    const revise = async (): Promise<void> => {
      const edition = await model.editions.take(listing.name, release, signal);
      const game = model.game.peek();
      if (game && !signal.aborted) model.game.value = { ...game, ...edition };
    };
    const rest = release === taken ? [] : [revise, () => model.reviseServices(), () => model.reviseGames()];
    taken = release;
    untracked(() => {
      for (const task of [() => takeTexts(client, release), ...rest]) void insist(task, signal);
    });
    return () => taking.abort();
  });
}

export function takeTexts({ files }: Client, release: Release): Promise<void> {
  return languages.take(release, (link) => files.get(link));
}
