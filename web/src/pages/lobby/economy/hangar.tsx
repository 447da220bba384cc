import type { JSX } from 'preact';
import type { Item, Slot } from '../../../sdk/services';
import { Link, replace } from '../../navigation';
import { Action } from '../../parts/action';
import { Panel } from '../../parts/panel';
import { itemOf, Picture, Pips } from '../../parts/picture';
import type { Visit } from '../visit';
import { fitted, shortfallOf } from './fitting';
import { Payment } from './payment';

export function Hangar(visit: Visit): JSX.Element {
  const { game, here, profile } = visit;
  const { slots, items } = game.services.economy;
  const chosen = slots.find(({ id }) => id === here.subject) ?? slots[0];
  const outer = slots.find(({ id }) => id === chosen?.within);
  const loose = items.filter(({ id, kind }) => id in profile.inventory && !slots.some((slot) => slot.kind === kind));
  const button = (slot: Slot): JSX.Element => <SlotButton key={slot.id} {...visit} slot={slot} chosen={chosen} />;
  return (
    <>
      <h1>Hangar</h1>
      <div class="hangar">
        <div class="bays">
          {slots.filter(({ within }) => within === null).map((slot) => (
            <div key={slot.id} class="bay" role="group" aria-label={slot.name}>
              {button(slot)}
              {slots.filter(({ within }) => within === slot.id).map(button)}
            </div>
          ))}
        </div>
        {chosen && (
          <Panel title={outer ? `${outer.name} · ${chosen.name}` : chosen.name}>
            <ul class="rows stock">
              {items.filter(({ kind }) => kind === chosen.kind).map((item) => (
                <Stock key={item.id} {...visit} item={item} slot={chosen} />
              ))}
            </ul>
          </Panel>
        )}
      </div>
      {loose.length > 0 && (
        <Panel title="Inventory">
          <ul class="rows stock">{loose.map((item) => <Stock key={item.id} {...visit} item={item} />)}</ul>
        </Panel>
      )}
    </>
  );
}

function SlotButton({ game, profile, slot, chosen }: Visit & { slot: Slot; chosen?: Slot }): JSX.Element {
  const item = itemOf(game, profile.loadout[slot.id]);
  return (
    <button
      type="button"
      class={slot.within === null ? 'slot' : 'slot inner'}
      aria-pressed={slot === chosen}
      onClick={() => replace({ page: 'hangar', subject: slot.id })}
    >
      <span class="caption">{slot.name}</span>
      <Picture game={game} item={item} />
      <strong>{item?.name ?? 'Empty'}</strong>
      {item && <Pips item={item} level={profile.inventory[item.id]?.level ?? 1} />}
    </button>
  );
}

function Stock(props: Visit & { item: Item; slot?: Slot }): JSX.Element {
  const { model, game, profile, item, slot } = props;
  const [{ client }, owned] = [model, profile.inventory[item.id]];
  const [level, price] = [(owned?.level ?? 0) + 1, owned && item.upgrades[owned.level - 1]];
  const isSold = game.services.economy.offers.some(({ gives }) => item.id in gives);
  return (
    <li data-owned={owned !== undefined}>
      <Picture game={game} item={item} />
      <div class="grow">
        <div class="heading">
          <strong>{item.name}{owned && owned.count > 1 && ` × ${owned.count}`}</strong>
          {owned && <Pips item={item} level={owned.level} />}
        </div>
        <small>{item.description}</small>
      </div>
      <div class="buttons">
        {owned && slot && <Equip {...props} slot={slot} />}
        {!owned && isSold && <Link to={{ page: 'shop' }} class="button">In the shop</Link>}
        {price && (
          <Payment
            key={level}
            {...{ model, game, price }}
            verb="Upgrade"
            thing={`${item.name} to level ${level}`}
            hindrance={shortfallOf(game.services, profile, price)}
            pay={() => client.call('POST /v1/upgrades', { game: game.listing.name, item: item.id, level, price })}
            news={`${item.name} is now level ${level}`}
          />
        )}
      </div>
    </li>
  );
}

function Equip({ model: { client }, game, profile, item, slot }: Visit & { item: Item; slot: Slot }): JSX.Element {
  const isFitted = profile.loadout[slot.id] === item.id;
  const mustStay = isFitted && slot.default !== null;
  const words = mustStay ? 'Equipped' : isFitted ? 'Remove' : 'Equip';
  const fit = async (): Promise<void> => {
    const loadout = fitted(profile, slot.id, isFitted ? null : item.id);
    await client.call('PUT /v1/loadout', { game: game.listing.name, loadout });
    await client.profile.refresh();
  };
  return (
    <Action class={isFitted ? '' : 'primary'} label={`${words} ${item.name}`} unavailable={mustStay} run={fit}>
      {words}
    </Action>
  );
}
