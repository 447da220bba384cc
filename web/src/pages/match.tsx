import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { LiveMatch } from '../sdk/live';
import { present } from '../sdk/present';
import type { GameModule } from '../sdk/view';
import type { Outcome } from '../sdk/worker/protocol';
import { Joining } from './joining';
import { Menu } from './menu';
import type { Model } from './model';
import { Result } from './result';

interface Props {
  readonly model: Model;
  readonly game: GameModule;
  readonly match: LiveMatch;
  readonly cutOff: boolean;
  readonly outcome: Outcome | null;
}

/** The game's view, with the menu or the result over it. */
export function Match({ model, game, match, cutOff, outcome }: Props): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState(false);

  useEffect(() => {
    const [root, quality] = [stage.current, model.preferences.quality.peek()];
    const onFailure = model.abandon.bind(model);
    try {
      if (root) return present({ game, source: match, root, quality, onShown: () => setShown(true), onFailure });
    } catch (error) {
      onFailure(error);
    }
    return undefined;
  }, [model, game, match]);

  return (
    <div class="match" data-screen={shown && !outcome ? 'match' : undefined}>
      <div class="stage" ref={stage} />
      {!outcome && (shown ? <Menu model={model} about={game.about} /> : <Joining model={model} step="Entering" />)}
      {cutOff && <p class="cut-off" role="status">The connection to the server is lost. Trying to get back…</p>}
      {outcome && <Result model={model} match={match} outcome={outcome} />}
    </div>
  );
}
