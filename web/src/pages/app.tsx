import type { JSX } from 'preact';
import { Joining } from './joining';
import { Lobby } from './lobby/lobby';
import { Pick } from './lobby/play/pick';
import { Match } from './match';
import type { Model } from './model';
import { place } from './navigation';
import { t } from './texts';
import { DropZone } from './viewer/drop';
import { Viewer } from './viewer/viewer';

export function App({ model }: { model: Model }): JSX.Element {
  const [scene, game, seat] = [model.play.scene.value, model.game.value, model.play.seat.value];
  if (scene.screen === 'lobby') return <Page model={model} />;
  if (game && scene.screen === 'match') return <Match model={model} game={game.view} {...scene} />;
  if (game && seat && seat.pick_seconds !== null) return <Pick model={model} game={game} seat={seat} />;
  return <Joining model={model} step={t('Entering')} />;
}

/** What the address names, outside a match. */
function Page({ model }: { model: Model }): JSX.Element {
  const here = place.value;
  const isWatching = here.page === 'replay' || here.page === 'file';
  return (
    <>
      {isWatching ? <Viewer model={model} showing={here} /> : <Lobby model={model} here={here} />}
      <DropZone />
    </>
  );
}
