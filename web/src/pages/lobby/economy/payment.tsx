import type { JSX } from 'preact';
import { Refusal } from '../../../sdk/services';
import type { Goods } from '../../../sdk/services';
import type { LoadedGame, Model } from '../../model';
import { AskingAction } from '../../parts/action';
import { GoodsList } from '../../parts/goods';

interface Props {
  readonly model: Model;
  readonly game: LoadedGame;
  /** The words on the button, what a screen reader says for it, and what its dialog asks. */
  readonly verb: string;
  readonly label: string;
  readonly question: string;
  readonly primary?: boolean;
  readonly price: Goods;
  /** Why it cannot be paid for. */
  readonly hindrance: string | null;
  readonly pay: () => Promise<unknown>;
  /** What to tell the player afterwards. */
  readonly news: string;
}

/** A price and its button. If the price has changed, the player is shown the new one and asked again. */
export function Payment(props: Props): JSX.Element {
  const { model, game, verb, label, question, primary = false, price, hindrance, pay, news } = props;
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
        class={primary && !hindrance ? 'primary' : ''}
        label={hindrance ? `${label}: ${hindrance}` : label}
        unavailable={hindrance !== null}
        question={question}
        details={cost}
        answer={verb}
        run={run}
      >
        {hindrance ?? verb}
      </AskingAction>
    </div>
  );
}
