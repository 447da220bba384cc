import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fileOf } from '../../sdk/replay/archive';
import type { Recording } from '../../sdk/replay/archive';
import { Controls } from '../controls';
import { Dialog } from '../dialog';
import { toggleFullScreen } from '../menu';
import { Link } from '../navigation';
import { clockOf, titleOf } from '../wording';
import { addressOf } from './address';
import { LEGEND } from './keys';
import type { Screening } from './screening';

interface Props {
  readonly screening: Screening;
  /** The newest file of a replay on the server. */
  readonly kept: Recording | null;
  readonly onBenchmark: () => void;
  readonly onClose: () => void;
}

export function ViewerMenu({ screening, kept, onBenchmark, onClose }: Props): JSX.Element {
  const { file: { heading, roster }, game: { about }, replay, playhead } = screening;
  const whose = heading.seenBy === null ? '' : `, as ${roster[heading.seenBy]?.name ?? 'a player'} saw it`;
  const resize = (): void => void toggleFullScreen().then(onClose, onClose);
  useEffect(() => {
    playhead.held = true;
    return () => (playhead.held = false);
  }, [playhead]);
  return (
    <Dialog name="menu" onDismiss={onClose}>
      <div class="actions">
        <hgroup>
          <h2>{about.title}</h2>
          <p>{`${titleOf(heading.mode)}${whose}`}</p>
        </hgroup>
        <button type="button" class="button primary" onClick={onClose}>Resume</button>
        {kept && <MomentLink screening={screening} id={kept.id} />}
        {kept && !playhead.growing.value && (
          <a class="button" href={fileOf(kept)} download={`${replay.game}-${kept.id}.replay`}>Download</a>
        )}
        {document.fullscreenEnabled && (
          <button type="button" class="button" onClick={resize}>
            {document.fullscreenElement ? 'Exit full screen' : 'Full screen'}
          </button>
        )}
        <button type="button" class="button" onClick={onBenchmark}>Benchmark</button>
        <Link to={{ page: 'replays' }} class="button danger">Leave replay</Link>
      </div>
      <Controls about={{ ...about, controls: LEGEND }} />
    </Dialog>
  );
}

function MomentLink({ screening, id }: { screening: Screening; id: string }): JSX.Element {
  const time = screening.secondsAt(screening.playhead.tick.value);
  const [copied, setCopied] = useState(false);
  const cue = { time, seat: screening.seat.value ?? undefined, camera: screening.camera.value };
  const link = location.origin + addressOf({ page: 'replay', id, cue });
  // A page that is not secure has no clipboard, so the link can always be copied by hand.
  const copy = async (): Promise<void> => navigator.clipboard.writeText(link);
  const press = (event: MouseEvent): void => {
    (event.currentTarget as Element).parentElement?.querySelector('input')?.select();
    copy().then(() => setCopied(true), () => setCopied(false));
  };
  return (
    <div class="field with-button">
      <input type="text" readOnly aria-label={`Link to ${clockOf(time)}`} value={link} />
      <button type="button" class="button" onClick={press}>{copied ? 'Copied' : 'Copy link'}</button>
    </div>
  );
}
