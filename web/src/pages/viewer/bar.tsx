import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Camera } from '../../sdk/view';
import { CAMERAS } from '../address';
import { Icon } from '../icons';
import type { IconName } from '../icons';
import { later, t, tc } from '../texts';
import { SPEEDS } from './playhead';
import type { Screening } from './screening';
import { Timeline } from './timeline';

const CAMERA_NAMES: Record<Camera['type'], string> = {
  own: later('Own view'),
  follow: later('Follow'),
  free: later('Free camera'),
};

interface Props {
  readonly screening: Screening;
  readonly onClip: () => void;
  readonly onMenu: () => void;
}

/** The timeline and the controls, under the picture. */
export function Bar({ screening, onClip, onMenu }: Props): JSX.Element {
  const { ghosts, hud } = screening;
  // A click leaves the focus where it is, or Space would go on pressing the button.
  const keepFocus = (event: MouseEvent): void => {
    if (event.target instanceof Element && event.target.closest('button')) event.preventDefault();
  };
  return (
    <section class="bar" aria-label={t('Replay controls')} onMouseDown={keepFocus}>
      <Timeline screening={screening} />
      <Transport screening={screening} />
      <Cameras screening={screening} />
      <div class="group switches">
        <Key
          label={t('Ghosts')}
          keys="G"
          pressed={ghosts.value && screening.canShowGhosts}
          disabled={!screening.canShowGhosts}
          onPress={() => (ghosts.value = !ghosts.value)}
        />
        <Key label={t('HUD')} keys="H" pressed={hud.value} onPress={() => (hud.value = !hud.value)} />
        <Key label={t('Clip')} onPress={onClip} />
        <Key label={t('Menu')} keys="Escape" icon="more" onPress={onMenu} />
      </div>
    </section>
  );
}

function Transport({ screening }: { screening: Screening }): JSX.Element {
  const { playhead } = screening;
  const [playing, noMoments] = [playhead.playing.value, screening.moments.value.length === 0];
  const reversed = playhead.reversed.value;
  const shift = (steps: 1 | -1) => (): void => screening.shiftMoment(steps);
  return (
    <div class="group transport">
      <Key
        label={playing ? t('Pause') : tc('replay', 'Play')}
        keys="Space"
        icon={playing ? 'pause' : 'play'}
        onPress={() => playhead.toggle()}
      />
      <Key label={t('Reverse')} keys="R" icon="reverse" pressed={reversed} onPress={() => playhead.reverse()} />
      <Key label={t('Step back')} keys="," icon="stepBack" onPress={() => playhead.step(-1)} />
      <Key label={t('Step forward')} keys="." icon="stepOn" onPress={() => playhead.step(1)} />
      <Key label={t('Previous highlight')} keys="P" icon="previous" disabled={noMoments} onPress={shift(-1)} />
      <Key label={t('Next highlight')} keys="N" icon="next" disabled={noMoments} onPress={shift(1)} />
      <Picker label={t('Speed')} value={playhead.speed.value} onPick={(to) => (playhead.speed.value = Number(to))}>
        {SPEEDS.map((speed) => <option key={speed} value={speed}>{`${speed}×`}</option>)}
      </Picker>
    </div>
  );
}

function Cameras({ screening }: { screening: Screening }): JSX.Element {
  const { roster, heading: { seenBy } } = screening.file;
  const teams = [...new Set(roster.map(({ team }) => team))];
  const seats = (team?: number): JSX.Element[] => roster.flatMap((player, seat) => {
    return team === undefined || player.team === team ? [<option key={seat} value={seat}>{player.name}</option>] : [];
  });
  const teamName = (team: number): string => t('Team {team}', { team: team + 1 });
  const pickCamera = (to: string): void => screening.useCamera(CAMERAS.find((type) => type === to) ?? 'own');
  const pickSeat = (to: string): void => screening.watch(to === '' ? null : Number(to));
  // The roster changes with the survey, as people join a match in progress.
  const people = screening.survey.value.people;
  return (
    <div class="group cameras">
      {screening.game.about.cameras && (
        <Picker label={t('Camera')} value={screening.camera.value} onPick={pickCamera}>
          {CAMERAS.map((type) => <option key={type} value={type}>{t(CAMERA_NAMES[type])}</option>)}
        </Picker>
      )}
      <Picker label={t('Player')} value={screening.seat.value ?? ''} onPick={pickSeat}>
        {seenBy === null && <option value="">{t('Onlooker')}</option>}
        {teams.length === people.length
          ? seats()
          : teams.map((team) => <optgroup key={team} label={teamName(team)}>{seats(team)}</optgroup>)}
      </Picker>
    </div>
  );
}

interface KeyProps {
  readonly label: string;
  readonly keys?: string;
  readonly icon?: IconName;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  readonly onPress: () => void;
}

function Key({ label, keys, icon, pressed, disabled, onPress }: KeyProps): JSX.Element {
  return (
    <button
      type="button"
      aria-label={label}
      aria-keyshortcuts={keys}
      aria-pressed={pressed}
      title={keys ? `${label} (${keys})` : label}
      disabled={disabled}
      onClick={onPress}
    >
      {icon ? <Icon name={icon} /> : label}
    </button>
  );
}

interface PickerProps {
  readonly label: string;
  readonly value: string | number;
  readonly onPick: (value: string) => void;
  readonly children: ComponentChildren;
}

function Picker({ label, value, onPick, children }: PickerProps): JSX.Element {
  const byPointer = useRef(false);
  const pick = (select: HTMLSelectElement): void => {
    onPick(select.value);
    // So that Space and the arrows are the viewer's again.
    if (byPointer.current) select.blur();
  };
  return (
    <select
      aria-label={label}
      title={label}
      value={String(value)}
      onPointerDown={() => (byPointer.current = true)}
      onKeyDown={() => (byPointer.current = false)}
      onChange={(event) => pick(event.currentTarget)}
    >
      {children}
    </select>
  );
}
