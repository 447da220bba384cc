import type { JSX } from 'preact';
import { fileOf } from '../../sdk/games';
import type { Item } from '../../sdk/services';
import { Icon } from '../icons';
import type { LoadedGame } from '../model';
import { t } from '../texts';

export function itemOf({ services }: LoadedGame, id: string | null | undefined): Item | undefined {
  return services.economy.items.find((item) => item.id === id);
}

/** An item's picture, its initial if it has none, or the sign of an empty slot. Its name is always beside it. */
export function Picture({ game, item }: { game: LoadedGame; item: Item | undefined }): JSX.Element {
  if (item?.picture) return <img class="picture" src={fileOf(game.listing, item.picture)} alt="" />;
  return <span class="picture" aria-hidden="true">{item ? t(item.name).charAt(0) : <Icon name="plus" />}</span>;
}

export function Pips({ item, level }: { item: Item; level: number }): JSX.Element | null {
  const levels = item.upgrades.length + 1;
  if (levels === 1) return null;
  return (
    <span class="pips" role="img" aria-label={t('Level {level} of {levels}', { level, levels })}>
      {Array.from({ length: levels }, (_, index) => <i key={index} data-lit={index < level} />)}
    </span>
  );
}
