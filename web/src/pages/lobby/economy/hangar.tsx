import type { JSX } from 'preact';
import type { Item, Slot } from '../../../sdk/services';
import { Link, replace } from '../../navigation';
import { Action } from '../../parts/action';
import { Panel } from '../../parts/panel';
import { itemOf, Picture, Pips } from '../../parts/picture';
import { t, tc } from '../../texts';
import { numberOf } from '../../wording';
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
      <h1>{t('Hangar')}</h1>
      <div class="hangar">
        <div class="bays">
          {slots.filter(({ within }) => within === null).map((slot) => (
            <div key={slot.id} class="bay" role="group" aria-label={t(slot.name)}>
              {button(slot)}
              {slots.filter(({ within }) => within === slot.id).map(button)}
            </div>
          ))}
        </div>
        {chosen && (
          <Panel title={outer ? `${t(outer.name)} · ${t(chosen.name)}` : t(chosen.name)}>
            <ul class="rows stock">
              {items.filter(({ kind }) => kind === chosen.kind).map((item) => (
                <Stock key={item.id} {...visit} item={item} slot={chosen} />
              ))}
            </ul>
          </Panel>
        )}
      </div>
      {loose.length > 0 && (
        <Panel title={t('Inventory')}>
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
      <span class="caption">{t(slot.name)}</span>
      <Picture game={game} item={item} />
      <strong>{item ? t(item.name) : tc('slot', 'Empty')}</strong>
      {item && <Pips item={item} level={profile.inventory[item.id]?.level ?? 1} />}
    </button>
  );
}

function Stock(props: Visit & { item: Item; slot?: Slot }): JSX.Element {
  const { model, game, profile, item, slot } = props;
  const [{ client }, owned] = [model, profile.inventory[item.id]];
  const [level, price] = [(owned?.level ?? 0) + 1, owned && item.upgrades[owned.level - 1]];
  const name = t(item.name);
  const isSold = game.services.economy.offers.some(({ gives }) => item.id in gives);
  return (
    <li data-owned={owned !== undefined}>
      <Picture game={game} item={item} />
      <div class="grow">
        <div class="heading">
          <strong>{name}{owned && owned.count > 1 && ` × ${numberOf(owned.count)}`}</strong>
          {owned && <Pips item={item} level={owned.level} />}
        </div>
        <small>{t(item.description)}</small>
      </div>
      <div class="buttons">
        {owned && slot && <Equip {...props} slot={slot} />}
        {!owned && isSold && <Link to={{ page: 'shop' }} class="button">{t('In the shop')}</Link>}
        {price && (
          <Payment
            key={level}
            {...{ model, game, price }}
            verb={t('Upgrade')}
            label={t('Upgrade {item} to level {level}', { item: name, level })}
            question={t('Upgrade {item} to level {level}?', { item: name, level })}
            hindrance={shortfallOf(game.services, profile, price)}
            pay={() => client.call('POST /v1/upgrades', { game: game.listing.name, item: item.id, level, price })}
            news={t('{item} is now level {level}', { item: name, level })}
          />
        )}
      </div>
    </li>
  );
}

function Equip({ model: { client }, game, profile, item, slot }: Visit & { item: Item; slot: Slot }): JSX.Element {
  const isFitted = profile.loadout[slot.id] === item.id;
  const mustStay = isFitted && slot.default !== null;
  const words = mustStay ? t('Equipped') : isFitted ? tc('from a slot', 'Remove') : t('Equip');
  const fit = async (): Promise<void> => {
    const loadout = fitted(profile, slot.id, isFitted ? null : item.id);
    await client.call('PUT /v1/loadout', { game: game.listing.name, loadout });
    await client.profile.refresh();
  };
  return (
    <Action class={isFitted ? '' : 'primary'} label={`${words} ${t(item.name)}`} unavailable={mustStay} run={fit}>
      {words}
    </Action>
  );
}
