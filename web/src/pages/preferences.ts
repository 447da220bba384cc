/** The player's choices, kept between visits where the browser allows it. */
import { signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import type { Quality } from '../sdk/view';
import { isTouchScreen, probeGraphics } from './graphics';

export const QUALITIES: readonly Quality[] = ['low', 'medium', 'high'];

export class Preferences {
  /** Empty for the nearest. */
  readonly region = kept('matchlock.region', (stored) => stored ?? '');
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
