import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { LiveMatch } from '../sdk/live';
import { present } from '../sdk/present';
import type { GameModule } from '../sdk/view';
import type { Outcome } from '../sdk/worker/protocol';
import { Joining } from './joining';
import { Menu } from './menu';
import type { Model } from './model';
import { NetworkOverlay } from './overlay';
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
  const [measuring, setMeasuring] = useState(false);
  const toggleOverlay = (): void => setMeasuring((open) => !open);

  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.key !== 'F3') return;
      event.preventDefault();
      if (!event.repeat) toggleOverlay();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);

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
      {cutOff && <Reconnecting />}
      {!outcome && !shown && <Joining model={model} step="Entering" />}
      {!outcome && shown && <Menu model={model} about={game.about} measuring={measuring} onMeasure={toggleOverlay} />}
      {!outcome && shown && measuring && <NetworkOverlay match={match} onClose={toggleOverlay} />}
      {outcome && <Result model={model} match={match} outcome={outcome} />}
    </div>
  );
}

function Reconnecting(): JSX.Element {
  return (
    <div class="cut-off" role="status">
      <div class="spinner" />
      <p>
        <strong>Reconnecting</strong>
        The connection to the server is lost. Your seat is kept for you.
      </p>
    </div>
  );
}
