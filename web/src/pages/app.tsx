import type { JSX } from 'preact';
import { Joining } from './joining';
import { Lobby } from './lobby';
import { Match } from './match';
import type { Model } from './model';

export function App({ model }: { model: Model }): JSX.Element {
  const [scene, game] = [model.scene.value, model.game.value];
  if (!game || scene.screen === 'lobby') return <Lobby model={model} />;
  if (scene.screen === 'joining') {
    return <Joining model={model} step={model.returning.value ? 'Returning to your match' : 'Finding a match'} />;
  }
  return <Match model={model} game={game.view} match={scene.match} cutOff={scene.cutOff} outcome={scene.outcome} />;
}
