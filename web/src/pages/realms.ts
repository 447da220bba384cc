/** A test realm is a game of its own, named after the one that it tries things out for. */
import { t } from './texts';
import { titleOf } from './wording';

export const SUFFIX = '@test';

export function isTestRealm(game: string | null | undefined): boolean {
  return game?.endsWith(SUFFIX) ?? false;
}

export function plainName(game: string): string {
  return isTestRealm(game) ? game.slice(0, -SUFFIX.length) : game;
}

export function gameTitleOf(game: string): string {
  const title = titleOf(plainName(game));
  return isTestRealm(game) ? t('{game} (test)', { game: title }) : title;
}
