/** The operator's token, which this browser keeps until they sign out. The replay viewer uses it too. */
import { signal } from '@preact/signals';
import type { Bearer } from '../sdk/services/http';

const KEY = 'matchlock.operator';

export const token = signal<string | null>(stored());

export function keepToken(kept: string | null): void {
  token.value = kept;
  try {
    if (kept === null) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, kept);
  } catch {
    // Where storage is forbidden, it lasts as long as the page.
  }
}

/** Signs in and out along with the other tabs. */
export function followOtherTabs(): void {
  addEventListener('storage', () => (token.value = stored()));
}

export function bearerOf(secret: string | null): Bearer {
  return { player: () => null, token: () => Promise.resolve(secret), recover: () => Promise.resolve(false) };
}

function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
