import type { JSX } from 'preact';
import { Refusal } from '../../../sdk/services';
import type { Goods } from '../../../sdk/services';
import type { LoadedGame, Model } from '../../model';
import { AskingAction } from '../../parts/action';
import { GoodsList } from '../../parts/goods';

interface Props {
  readonly model: Model;
  readonly game: LoadedGame;
  readonly verb: 'Buy' | 'Upgrade';
  readonly thing: string;
  readonly price: Goods;
  /** Why it cannot be paid for. */
  readonly hindrance: string | null;
  readonly pay: () => Promise<unknown>;
  /** What to tell the player afterwards. */
  readonly news: string;
}

/** A price and its button. If the price has changed, the player is shown the new one and asked again. */
export function Payment({ model, game, verb, thing, price, hindrance, pay, news }: Props): JSX.Element {
  const cost = <p class="amounts"><GoodsList services={game.services} goods={price} /></p>;
  const run = async (): Promise<void> => {
    try {
      await pay();
    } catch (error) {
      if (error instanceof Refusal && error.code === 'price_changed') await model.reviseServices();
      throw error;
    }
    await model.client.profile.refresh();
    model.tell(news);
  };
  return (
    <div class="payment">
      {cost}
      <AskingAction
        class={verb === 'Buy' && !hindrance ? 'primary' : ''}
        label={`${verb} ${thing}${hindrance ? `: ${hindrance}` : ''}`}
        unavailable={hindrance !== null}
        question={`${verb} ${thing}?`}
        details={cost}
        answer={verb}
        run={run}
      >
        {hindrance ?? verb}
      </AskingAction>
    </div>
  );
}
