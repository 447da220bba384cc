import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Problem } from '../../sdk/problem';
import { listReplays } from '../../sdk/replay/archive';
import type { Shelf, Summary } from '../../sdk/replay/archive';
import { Brand } from '../brand';
import { go, Link } from '../navigation';
import { clockOf, countOf, titleOf } from '../wording';

/** Milliseconds. */
const REFRESH_PERIOD = 5000;
const WHEN = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });

/** The server's replays and the way to open a file, with why the last one did not play, if it did not. */
export function Library({ refusal }: { refusal?: Problem }): JSX.Element {
  /** Those of the pages that led here. The first page has none. */
  const [cursors, setCursors] = useState<readonly string[]>([]);
  const [shelf, setShelf] = useState<Shelf | null>(null);
  const [problem, setProblem] = useState<Problem | null>(null);

  useEffect(() => {
    let isWanted = true;
    const refresh = async (): Promise<void> => {
      const found = await listReplays(cursors.at(-1) ?? null).catch((error: unknown) => {
        return Problem.from(error, 'The replays could not be listed');
      });
      if (!isWanted) return;
      setProblem(found instanceof Problem ? found : null);
      if (!(found instanceof Problem)) setShelf(found);
    };
    void refresh();
    const timer = setInterval(() => document.hidden || void refresh(), REFRESH_PERIOD);
    return () => {
      isWanted = false;
      clearInterval(timer);
    };
  }, [cursors]);

  const [alert, older] = [refusal ?? problem, shelf?.next_cursor];
  const turnTo = (to: readonly string[]) => (): void => {
    setShelf(null);
    setCursors(to);
  };
  return (
    <div class="lobby library backdrop" data-screen="replays">
      <header>
        <Brand />
        <nav aria-label="Pages"><Link to={{ page: 'lobby', game: null }}>Lobby</Link></nav>
      </header>
      <main>
        <div class="heading">
          <h1>Replays</h1>
          <FilePicker />
        </div>
        {alert && <div class="alert" role="alert"><p>{alert.message}</p></div>}
        {!shelf && !problem && <div class="spinner" role="status" aria-label="Loading the replays" />}
        {shelf?.replays.length === 0 && <p class="empty">No replays yet. Every match that is played shows up here.</p>}
        <ul>{shelf?.replays.map((summary) => <Entry key={summary.id} summary={summary} />)}</ul>
        <div class="paging">
          {cursors.length > 0 && (
            <button type="button" class="button" onClick={turnTo(cursors.slice(0, -1))}>Newer</button>
          )}
          {older && <button type="button" class="button" onClick={turnTo([...cursors, older])}>Older</button>}
        </div>
      </main>
    </div>
  );
}

function FilePicker(): JSX.Element {
  const open = ({ files }: HTMLInputElement): void => {
    if (files?.[0]) go({ page: 'file', file: files[0] });
  };
  return (
    <label class="picker">
      <input type="file" onChange={(event) => open(event.currentTarget)} />
      <span class="button">Open a file</span>
      <small>or drop one here</small>
    </label>
  );
}

function Entry({ summary }: { summary: Summary }): JSX.Element {
  const { id, game, mode, live, people, seats, highlights, outcome } = summary;
  const facts = [
    ...(people > 0 ? [countOf(people, 'player')] : []),
    ...(seats > people ? [countOf(seats - people, 'bot')] : []),
    ...(highlights > 0 ? [countOf(highlights, 'highlight')] : []),
    ...(live || outcome ? [] : ['unfinished']),
  ];
  return (
    <li>
      <Link to={{ page: 'replay', id, cue: live ? { time: 'live' } : {} }}>
        <strong>{`${titleOf(game)} · ${titleOf(mode)}`}</strong>
        {live ? <span class="live">Live</span> : <time>{clockOf(summary.seconds)}</time>}
        <small>{facts.join(' · ')}</small>
        <small>{WHEN.format(summary.started_at * 1000)}</small>
      </Link>
    </li>
  );
}
