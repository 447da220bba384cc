import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Joining } from './joining';
import { Lobby } from './lobby';
import { Match } from './match';
import type { Model } from './model';
import { place } from './navigation';
import { DropZone } from './viewer/drop';
import { Library } from './viewer/library';
import { Viewer } from './viewer/viewer';

export function App({ model }: { model: Model }): JSX.Element {
  const [scene, game] = [model.scene.value, model.game.value];
  if (!game || scene.screen === 'lobby') {
    return (
      <>
        <Page model={model} />
        <DropZone />
      </>
    );
  }
  if (scene.screen === 'joining') {
    return <Joining model={model} step={model.returning.value ? 'Returning to your match' : 'Finding a match'} />;
  }
  return <Match model={model} game={game.view} {...scene} />;
}

/** What the address names, outside a match. */
function Page({ model }: { model: Model }): JSX.Element {
  const here = place.value;
  useEffect(() => {
    if (here.page === 'lobby') model.enter(here.game);
  }, [model, here]);
  if (here.page === 'lobby') return <Lobby model={model} />;
  return here.page === 'replays' ? <Library /> : <Viewer showing={here} quality={model.preferences.quality.value} />;
}
