import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { LiveMatch } from '../sdk/live';
import type { About } from '../sdk/view';
import { Controls } from './controls';
import { Dialog } from './dialog';
import { Icon } from './icons';
import { LeavingNote } from './lobby/play/penalty';
import type { Model } from './model';
import { BookmarkForm, SaveButton } from './reporting';
import { SendLog } from './send-log';
import { t } from './texts';

interface Props {
  readonly model: Model;
  readonly about: About;
  readonly match: LiveMatch;
  /** Whether the network overlay is open. */
  readonly measuring: boolean;
  readonly onMeasure: () => void;
  readonly onBookmark: (note: string) => void;
  /** Null where there is nobody to report. */
  readonly onReport: (() => void) | null;
}

/** The button in the corner of a match, and what it opens. Escape opens it too. */
export function Menu({ model, about, match, measuring, onMeasure, onBookmark, onReport }: Props): JSX.Element {
  const [open, setOpen] = useState(false);

  useEffect(() => {
    if (open) return undefined;
    const press = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || event.repeat) return;
      // The same press would close the dialog again.
      event.preventDefault();
      setOpen(true);
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [open]);

  if (!open) {
    return (
      <button type="button" class="menu-button" aria-label={t('Menu')} onClick={() => setOpen(true)}>
        <Icon name="more" />
      </button>
    );
  }
  const resize = (): void => {
    setOpen(false);
    toggleFullScreen().catch(() => setOpen(true));
  };
  const measure = (): void => {
    setOpen(false);
    onMeasure();
  };
  // The player may hold a seat elsewhere, which leaving a local match must not cost.
  const leave = (): void => (match.local ? model.play.stepOut() : model.play.forfeit());
  const bookmark = (note: string): void => {
    setOpen(false);
    onBookmark(note);
  };
  return (
    <Dialog name="menu" label={t('Menu')} onDismiss={() => setOpen(false)}>
      <div class="actions">
        <hgroup>
          <h2>{t(about.title)}</h2>
          <p>{t('The match goes on.')}</p>
        </hgroup>
        <button type="button" class="button primary" onClick={() => setOpen(false)}>{t('Resume')}</button>
        {document.fullscreenEnabled && (
          <button type="button" class="button" onClick={resize}>
            {document.fullscreenElement ? t('Exit full screen') : t('Full screen')}
          </button>
        )}
        <button type="button" class="button" aria-keyshortcuts="F3" title="F3" onClick={measure}>
          {measuring ? t('Hide network') : t('Show network')}
        </button>
        <BookmarkForm onAdd={bookmark} />
        <SaveButton match={match} game={model.picked.value ?? ''} />
        {onReport && <button type="button" class="button" onClick={onReport}>{t('Report a player')}</button>}
        <button type="button" class="button danger" onClick={leave}>{t('Leave match')}</button>
        {!match.local && <LeavingNote model={model} />}
        <SendLog model={model} />
      </div>
      <Controls about={about} />
    </Dialog>
  );
}

export function toggleFullScreen(): Promise<void> {
  return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}
