import type { Supplies } from '../sdk/present';
import type { Packs } from '../sdk/services';
import type { Model } from './model';
import { languages } from './texts';

/** A match or a replay keeps its own packs. The newest stand in for a path that those lack. */
export function suppliesOf({ client, game }: Model, packs: Packs | undefined): Supplies {
  return {
    texts: languages,
    assets: { file: (path) => packs?.file(path) ?? game.peek()?.packs.file(path) ?? null },
    flag: (key, fallback) => client.flag(key, fallback),
    track: () => undefined,
  };
}
