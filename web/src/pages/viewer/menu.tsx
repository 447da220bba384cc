import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { readReplay } from '../../sdk/replay/archive';
import type { Recording } from '../../sdk/replay/archive';
import { addressOf } from '../address';
import { Controls } from '../controls';
import { Dialog } from '../dialog';
import { toggleFullScreen } from '../menu';
import { Link } from '../navigation';
import { Action } from '../parts/action';
import { CopyField } from '../parts/copy-field';
import { saveFile } from '../saving';
import { t } from '../texts';
import { clockOf, titleOf } from '../wording';
import type { Asker } from './asker';
import { LEGEND } from './keys';
import type { Screening } from './screening';

interface Props {
  readonly screening: Screening;
  readonly client: Asker;
  /** The newest file of a replay on the server. */
  readonly kept: Recording | null;
  readonly onBenchmark: () => void;
  readonly onClose: () => void;
}

export function ViewerMenu({ screening, client, kept, onBenchmark, onClose }: Props): JSX.Element {
  const { file: { heading, roster }, game: { about }, replay, playhead } = screening;
  const mode = titleOf(heading.mode);
  const player = heading.seenBy === null ? null : (roster[heading.seenBy]?.name ?? t('a player'));
  const resize = (): void => void toggleFullScreen().then(onClose, onClose);
  // A plain link would carry no token.
  const download = async (recording: Recording): Promise<void> => {
    const bytes = await new Response(await readReplay(client, recording, 0)).blob();
    saveFile(new File([bytes], `${replay.game}-${recording.id}.replay`));
  };
  useEffect(() => {
    playhead.held = true;
    return () => (playhead.held = false);
  }, [playhead]);
  return (
    <Dialog name="menu" label={t('Menu')} onDismiss={onClose}>
      <div class="actions">
        <hgroup>
          <h2>{t(about.title)}</h2>
          <p>{player === null ? mode : t('{mode}, as {player} saw it', { mode, player })}</p>
        </hgroup>
        <button type="button" class="button primary" onClick={onClose}>{t('Resume')}</button>
        {kept && <MomentLink screening={screening} id={kept.id} />}
        {kept && !playhead.growing.value && <Action run={() => download(kept)}>{t('Download')}</Action>}
        {document.fullscreenEnabled && (
          <button type="button" class="button" onClick={resize}>
            {document.fullscreenElement ? t('Exit full screen') : t('Full screen')}
          </button>
        )}
        <button type="button" class="button" onClick={onBenchmark}>{t('Benchmark')}</button>
        <Link to={{ page: 'replays', game: replay.game }} class="button danger">{t('Leave replay')}</Link>
      </div>
      <Controls about={{ ...about, controls: LEGEND }} />
    </Dialog>
  );
}

function MomentLink({ screening, id }: { screening: Screening; id: string }): JSX.Element {
  const time = screening.secondsAt(screening.playhead.tick.value);
  const cue = { time, seat: screening.seat.value ?? undefined, camera: screening.camera.value };
  const link = location.origin + addressOf({ page: 'replay', id, cue });
  return <CopyField label={t('Link to {time}', { time: clockOf(time) })} value={link} action={t('Copy link')} />;
}
