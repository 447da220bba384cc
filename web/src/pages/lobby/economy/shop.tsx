import type { JSX } from 'preact';
import type { Offer } from '../../../sdk/services';
import { GoodsList } from '../../parts/goods';
import { Picture } from '../../parts/picture';
import type { Visit } from '../visit';
import { hindranceOf } from './fitting';
import { Payment } from './payment';

export function Shop(visit: Visit): JSX.Element {
  return (
    <>
      <h1>Shop</h1>
      <ul class="offers">
        {visit.game.services.economy.offers.map((offer) => <Card key={offer.id} {...visit} offer={offer} />)}
      </ul>
    </>
  );
}

function Card({ model, game, profile, offer }: Visit & { offer: Offer }): JSX.Element {
  const { services, listing } = game;
  const { id, name, gives, price } = offer;
  const item = services.economy.items.find((it) => it.id in gives);
  const isPlain = item && gives[item.id] === 1 && Object.keys(gives).length === 1;
  const owned = isPlain && profile.inventory[item.id]?.count;
  const goods = <GoodsList services={services} goods={gives} />;
  return (
    <li class="panel">
      {item ? <Picture game={game} item={item} /> : <p class="picture hoard">{goods}</p>}
      <div class="heading">
        <h2>{name}</h2>
        {owned && <span class="badge">{owned} owned</span>}
      </div>
      <p class="note">{item && (isPlain ? item.description : goods)}</p>
      <Payment
        {...{ model, game, price }}
        verb="Buy"
        thing={name}
        hindrance={hindranceOf(services, profile, offer)}
        pay={() => model.client.call('POST /v1/purchases', { game: listing.name, offer: id, price })}
        news={item ? `${name} is in your hangar` : `You bought: ${name}`}
      />
    </li>
  );
}
