import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { present } from '../../sdk/present';
import type { Supplies } from '../../sdk/present';
import type { Problem } from '../../sdk/problem';
import type { Quality } from '../../sdk/view';
import type { Showing } from '../address';
import { drawingProblem } from '../graphics';
import { Icon } from '../icons';
import type { Model } from '../model';
import { Link, replace } from '../navigation';
import { explain } from '../problems';
import { suppliesOf } from '../supplies';
import { t } from '../texts';
import { clockOf } from '../wording';
import { Bar } from './bar';
import { Benchmark } from './benchmark';
import { ClipDialog } from './clip-dialog';
import { Feed } from './feed';
import { listenToKeys } from './keys';
import { ViewerMenu } from './menu';
import { Notices } from './notices';
import type { Screening } from './screening';
import { Surface } from './surface';

/** A replay, from asking for it to its last frame. */
export function Viewer({ model, showing }: { model: Model; showing: Showing }): JSX.Element {
  const feed = useMemo(() => new Feed(model, showing), [model, showing]);
  useEffect(() => {
    void feed.start();
    return () => feed.stop();
  }, [feed]);

  const [screening, problem] = [feed.screening.value, feed.problem.value];
  useEffect(() => {
    if (!problem) return;
    replace({ page: 'replays' });
    model.problem.value = problem;
  }, [model, problem]);

  if (!screening || problem) return <Waiting step={t('Opening the replay')} />;
  if (screening.survey.value.ticks) return <Theatre feed={feed} screening={screening} />;
  const delay = clockOf(feed.summary.value?.delay_seconds ?? 0);
  const why = t('Watchers are kept at least {delay} behind the players. The picture starts by itself.', { delay });
  return <Waiting step={t('Waiting for the match')} why={why} setback={feed.setback.value} />;
}

function Waiting({ step, why, setback }: { step: string; why?: string; setback?: Problem | null }): JSX.Element {
  return (
    <div class="joining backdrop" data-screen="waiting">
      <div class="spinner" />
      <p role="status">{step}</p>
      {why && <small>{setback ? explain(setback) : why}</small>}
      <Link to={{ page: 'replays' }} class="button">{t('Cancel')}</Link>
    </div>
  );
}

type Panel = 'menu' | 'clip' | 'benchmark' | null;

function Theatre({ feed, screening }: { feed: Feed; screening: Screening }): JSX.Element {
  const { model } = feed;
  const { pace } = model;
  const packs = useMemo(() => feed.packs ?? model.game.peek()?.packs, [feed]);
  const supplies = suppliesOf(model, packs);
  const stage = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState(false);
  const [panel, setPanel] = useState<Panel>(null);
  const close = (): void => setPanel(null);
  const id = feed.showing.page === 'replay' ? feed.showing.id : null;
  const size = (): string => {
    const sides = [stage.current?.clientWidth ?? 0, stage.current?.clientHeight ?? 0];
    return sides.map((side) => Math.round(side * devicePixelRatio)).join(' × ');
  };
  const onFailure = (error: unknown): void => feed.fail(drawingProblem(error, t('The replay could not be drawn')));

  useEffect(() => packs?.use(), [packs]);

  useEffect(() => {
    const onShown = (): void => {
      screening.begin();
      setShown(true);
    };
    try {
      const root = stage.current;
      if (root) return present({ game: screening.game, source: screening, root, supplies, pace, onShown, onFailure });
    } catch (error) {
      onFailure(error);
    }
    return undefined;
  }, [screening]);

  useEffect(() => {
    if (panel !== null) return undefined;
    const listening = new AbortController();
    const openMenu = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || event.repeat) return;
      // The same press would close the dialog again.
      event.preventDefault();
      setPanel('menu');
    };
    addEventListener('keydown', openMenu, { signal: listening.signal });
    listenToKeys(screening, listening.signal);
    return () => {
      listening.abort();
      screening.flight = [0, 0, 0];
    };
  }, [screening, panel]);

  return (
    <div class="match viewer" data-screen={shown ? 'viewer' : undefined} data-panel={panel}>
      <div class="stage" ref={stage} />
      <Surface screening={screening} />
      <Link to={{ page: 'replays', game: screening.replay.game }} class="menu-button" label={t('All replays')}>
        <Icon name="back" />
      </Link>
      {panel !== 'benchmark' && <Notices feed={feed} screening={screening} />}
      <Bar screening={screening} onClip={() => setPanel('clip')} onMenu={() => setPanel('menu')} />
      {!shown && <Waiting step={t('Opening the replay')} />}
      {panel === 'menu' && (
        <ViewerMenu
          screening={screening}
          client={feed.client}
          kept={feed.summary.value}
          onBenchmark={() => setPanel('benchmark')}
          onClose={close}
        />
      )}
      {panel === 'benchmark' && (
        <Benchmark screening={screening} pace={pace} size={size()} onClose={close} onFailure={onFailure} />
      )}
      {panel === 'clip' && (
        <Clip screening={screening} quality={pace.wholeQuality} supplies={supplies} id={id} onClose={close} />
      )}
    </div>
  );
}

interface ClipProps {
  readonly screening: Screening;
  readonly quality: Quality;
  readonly supplies: Supplies;
  readonly id: string | null;
  readonly onClose: () => void;
}

/** The viewer draws nothing meanwhile, which leaves the machine to the video. */
function Clip({ screening, quality, supplies, id, onClose }: ClipProps): JSX.Element {
  const { playhead, replay: { game, view } } = screening;
  const [first, last] = playhead.range.peek();
  useEffect(() => {
    playhead.playing.value = false;
    screening.standIn = () => null;
    return () => (screening.standIn = null);
  }, [screening]);
  return (
    <ClipDialog
      game={view}
      content={screening.content}
      quality={quality}
      supplies={supplies}
      frameAt={(tick, hud) => screening.frameAt(tick, hud)}
      first={first}
      last={last}
      now={playhead.tick.peek()}
      tickRate={playhead.tickRate}
      name={id === null ? game : `${game}-${id}`}
      onClose={onClose}
    />
  );
}
