/** The rules of the hangar and the shop that a page can apply before it asks the server. */
import type { Goods, Holdings, Offer, Profile, Services } from '../../../sdk/services';
import { t } from '../../texts';

type Loadout = Holdings['loadout'];

/** Puts an item in a slot, or empties it. If every copy is in use, the two slots trade what they hold. */
export function fitted({ loadout, inventory }: Omit<Holdings, 'wallet'>, slot: string, item: string | null): Loadout {
  const holders = Object.keys(loadout).filter((other) => other !== slot && loadout[other] === item);
  const donor = item !== null && holders.length >= (inventory[item]?.count ?? 0) ? holders.at(-1) : undefined;
  const changed = { ...loadout, [slot]: item, ...(donor !== undefined && { [donor]: loadout[slot] }) };
  return Object.fromEntries(Object.entries(changed).filter(([, held]) => typeof held === 'string')) as Loadout;
}

/** Why a price cannot be paid, if it cannot. */
export function shortfallOf({ economy }: Services, { wallet, inventory }: Holdings, price: Goods): string | null {
  const [lacking] = Object.entries(price).find(([id, due]) => (wallet[id] ?? inventory[id]?.count ?? 0) < due) ?? [];
  if (lacking === undefined) return null;
  const good = [...economy.currencies, ...economy.items].find(({ id }) => id === lacking);
  return t('Not enough {good}', { good: t(good?.name ?? lacking) });
}

/** Why an offer cannot be bought, if it cannot. */
export function hindranceOf(services: Services, profile: Profile, { level, gives, price }: Offer): string | null {
  const isFull = services.economy.items.some(({ id, limit }) => {
    return id in gives && (profile.inventory[id]?.count ?? 0) + (gives[id] ?? 0) > limit;
  });
  if (isFull) return t('Owned');
  return profile.level < level ? t('Needs level {level}', { level }) : shortfallOf(services, profile, price);
}
