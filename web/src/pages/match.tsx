import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { present } from '../sdk/present';
import type { Meter } from '../sdk/quality/meter';
import type { InMatch } from '../sdk/session';
import type { Frame, GameModule } from '../sdk/view';
import { TeamChat } from './chat/team-chat';
import { Joining } from './joining';
import { Menu } from './menu';
import type { Model } from './model';
import { NetworkOverlay } from './overlay';
import { useBookmarks } from './reporting';
import { MatchReport, othersIn } from './reports/match-report';
import { Result } from './result';
import { suppliesOf } from './supplies';
import { t } from './texts';
import { matchMeter, viewTracker } from './tracking';

interface Props extends InMatch {
  readonly model: Model;
  readonly game: GameModule;
}

/** The game's view, with the menu or the result over it. */
export function Match({ model, game, match, cutOff, catchingUp, outcome }: Props): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const packs = useMemo(() => model.game.peek()?.packs, [model, match]);
  const [shown, setShown] = useState(false);
  const [measuring, setMeasuring] = useState(false);
  const toggleOverlay = (): void => setMeasuring((open) => !open);
  const bookmarks = useBookmarks(match, shown && !outcome);
  const seat = match.local ? null : model.play.seat.value;
  const [report, setReport] = useState<{ readonly tick: number } | null>(null);
  const beginReport = (): void => setReport({ tick: Math.max(Math.floor(match.frame()?.tick ?? 0), 0) });
  const onReport = seat && othersIn(seat).length > 0 ? beginReport : null;

  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.key !== 'F3') return;
      event.preventDefault();
      if (!event.repeat) toggleOverlay();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);

  useEffect(() => packs?.use(), [packs]);

  // The picture goes on behind the result, where nobody plays.
  const meter = useRef<Meter | null>(null);
  const isOver = outcome !== null;
  useEffect(() => {
    const own = (meter.current = isOver ? null : matchMeter(model.client, match.mode));
    const finish = (): void => own?.finish();
    addEventListener('pagehide', finish);
    return () => {
      removeEventListener('pagehide', finish);
      finish();
    };
  }, [model, match, isOver]);

  useEffect(() => {
    const [root, { pace, client }] = [stage.current, model];
    const supplies = { ...suppliesOf(model, packs), track: viewTracker(client) };
    const onDrawn = ({ ping }: Frame, time: number): void => meter.current?.drew(time, pace.quality.tier, ping);
    const onShown = (): void => setShown(true);
    const onFailure = model.play.abandon.bind(model.play);
    try {
      if (root) return present({ game, source: match, root, supplies, pace, onShown, onDrawn, onFailure });
    } catch (error) {
      onFailure(error);
    }
    return undefined;
  }, [model, game, match]);

  return (
    <div class="match" data-screen={shown && !outcome ? 'match' : undefined}>
      <div class="stage" ref={stage} />
      {cutOff && <Reconnecting />}
      {shown && !cutOff && catchingUp !== null && <CatchingUp percent={catchingUp} />}
      {!outcome && !shown && (
        <Joining model={model} step={catchingUp === null ? t('Entering') : t('Catching up')}>
          {catchingUp !== null && <Progress percent={catchingUp} />}
        </Joining>
      )}
      {bookmarks.toast && <p class="toast" role="status">{bookmarks.toast}</p>}
      {!outcome && shown && seat && <TeamChat model={model} seat={seat} />}
      {!outcome && shown && !report && (
        <Menu
          model={model}
          about={game.about}
          match={match}
          measuring={measuring}
          onMeasure={toggleOverlay}
          onBookmark={bookmarks.add}
          onReport={onReport}
        />
      )}
      {!outcome && shown && measuring && <NetworkOverlay match={match} onClose={toggleOverlay} />}
      {outcome && !report && <Result model={model} match={match} outcome={outcome} onReport={onReport} />}
      {report && seat && <MatchReport model={model} seat={seat} tick={report.tick} onClose={() => setReport(null)} />}
    </div>
  );
}

function Progress({ percent }: { percent: number }): JSX.Element {
  return <progress class="catching-up" aria-label={t('Catching up')} max={100} value={percent} />;
}

function CatchingUp({ percent }: { percent: number }): JSX.Element {
  return (
    <div class="cut-off" role="status">
      <p>
        <strong>{t('Catching up')}</strong>
        {t('The match went on without you.')}
        <Progress percent={percent} />
      </p>
    </div>
  );
}

function Reconnecting(): JSX.Element {
  return (
    <div class="cut-off" role="status">
      <div class="spinner" />
      <p>
        <strong>{t('Reconnecting')}</strong>
        {t('The connection to the server is lost. Your seat is kept for you.')}
      </p>
    </div>
  );
}
