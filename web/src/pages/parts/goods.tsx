import type { JSX } from 'preact';
import type { Goods, Services } from '../../sdk/services';
import { later, t } from '../texts';
import { changeOf, numberOf, titleOf } from '../wording';

/** How many looks `parts.css` has for coins. */
const MINTS = 3;

interface Props {
  readonly services: Services;
  readonly goods: Goods;
  /** Whether they are changes. */
  readonly signed?: boolean;
}

/** Currencies first, in the game's order. */
export function GoodsList({ services: { economy }, goods, signed = false }: Props): JSX.Element {
  const known = [...economy.currencies, ...economy.items];
  const ids = new Set([...known.map(({ id }) => id), ...Object.keys(goods)]);
  return (
    <>
      {[...ids].map((id) => {
        const [amount, mint] = [goods[id], economy.currencies.findIndex((currency) => currency.id === id)];
        const name = id === 'experience' ? later('Experience') : known.find((good) => good.id === id)?.name;
        return amount !== undefined && (
          <span key={id} class="amount">
            {mint >= 0 && <i class="coin" data-mint={mint % MINTS} />}
            <b>{signed ? changeOf(amount) : numberOf(amount)}</b>
            {' '}
            <span>{name === undefined ? titleOf(id) : t(name)}</span>
          </span>
        );
      })}
    </>
  );
}
