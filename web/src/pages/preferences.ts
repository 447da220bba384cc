/** The player's choices, kept between visits where the browser allows it. */
import { signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import type { Quality } from '../sdk/view';
import { isTouchScreen, probeGraphics } from './graphics';

export const QUALITIES: readonly Quality[] = ['low', 'medium', 'high'];
export const LONGEST_NAME = 24;
export const DEFAULT_NAME = 'Player';

export class Preferences {
  readonly name = kept('matchlock.name', (stored) => stored?.slice(0, LONGEST_NAME) ?? '');
  readonly quality = kept('matchlock.quality', (stored) => {
    return QUALITIES.find((quality) => quality === stored) ?? fittingQuality();
  });
}

function fittingQuality(): Quality {
  if (probeGraphics() !== 'hardware') return 'low';
  return isTouchScreen() ? 'medium' : 'high';
}

function kept<Value extends string>(key: string, parse: (stored: string | null) => Value): Signal<Value> {
  const value = signal(parse(withStorage((storage) => storage.getItem(key))));
  value.subscribe((current) => {
    withStorage((storage) => {
      storage.setItem(key, current);
    });
  });
  return value;
}

/** Storage throws where it is blocked or full. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
