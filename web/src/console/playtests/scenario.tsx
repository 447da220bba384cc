/** One scenario of a run: what it expected and found, its frame times and its screenshots. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Reply } from '../api';
import { count, span } from '../format';
import { Pending, useReply } from '../parts/asking';
import { Badge } from '../parts/layout';
import type { Tone } from '../parts/layout';
import { ReplayLink } from '../parts/links';
import { Table } from '../parts/table';

type Result = Reply<'GET /v1/admin/playtests/{id}'>['scenarios'][number];
type Check = Result['checks'][number];

interface Props {
  readonly run: string;
  /** The names of those that the server has. */
  readonly files: readonly string[];
  readonly scenario: Result;
}

const VERDICTS: Record<Result['verdict'], readonly [words: string, tone: Tone]> = {
  passed: ['Passed', 'good'],
  failed: ['Failed', 'bad'],
  not_run: ['Not run', 'warning'],
};

/** Its screenshots are fetched only once it is open. */
export function Scenario(props: Props): JSX.Element {
  const { name, game, verdict, seconds } = props.scenario;
  const [isOpen, setOpen] = useState(verdict !== 'passed');
  const [words, tone] = VERDICTS[verdict];
  return (
    <details aria-label={name} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Badge tone={tone}>{words}</Badge>
        <h2><bdi>{name}</bdi></h2>
        <span class="hint">{[game, span(seconds)].filter(Boolean).join(' · ')}</span>
      </summary>
      {isOpen && <Findings {...props} />}
    </details>
  );
}

function Findings({ run, files, scenario }: Props): JSX.Element {
  const { file, setting, checks, replay, frames, screenshots } = scenario;
  const id = replay && files.includes(replay) ? `${run}/${replay}` : null;
  const when = ({ at }: Check): JSX.Element | string | null => {
    if (typeof at !== 'number') return null;
    return id ? <ReplayLink id={id} time={at}>{at.toFixed(2)} s</ReplayLink> : `${at.toFixed(2)} s`;
  };
  return (
    <div class="findings">
      <p class="about">
        <span class="hint"><code>{file}</code>{setting && <> · <bdi>{setting}</bdi></>}</span>
        {id && <ReplayLink id={id}>Watch the replay</ReplayLink>}
        {replay && !id && <span class="hint">The replay was not sent.</span>}
      </p>
      <Table
        rows={checks}
        empty="It made no checks."
        columns={[
          ['Line', (check) => <Mark of={check} />],
          ['Expected', ({ expected }) => <code>{expected}</code>],
          ['Found', ({ passed, found }) => <bdi class={passed ? 'hint' : 'toned bad'}>{found}</bdi>],
          ['When', when, 'end'],
        ]}
      />
      {frames && <FrameTimes of={frames} />}
      {screenshots.length > 0 && (
        <div class="screenshots">
          {screenshots.map(({ title, file: name }) => (
            <figure key={name}>
              {files.includes(name) ? <Picture run={run} name={name} title={title} /> : <p>It was not sent.</p>}
              <figcaption class="hint"><bdi>{title}</bdi></figcaption>
            </figure>
          ))}
        </div>
      )}
    </div>
  );
}

function Mark({ of: { passed, line } }: { of: Check }): JSX.Element {
  const [look, label, sign] = passed ? ['good', 'Held', '✓'] : ['bad', 'Did not hold', '✗'];
  return <span class="mark"><span class={`toned ${look}`} role="img" aria-label={label}>{sign}</span> {line}</span>;
}

function FrameTimes({ of: frames }: { of: NonNullable<Result['frames']> }): JSX.Element {
  const { median, p95, p99, worst, series } = frames;
  const figures = Object.entries({ 'median': median, '95%': p95, '99%': p99, 'worst': worst });
  return (
    <figure aria-label="Frame times">
      <figcaption class="about">
        <h3>The times of {count(frames.count)} frames</h3>
        <span class="hint">{figures.map(([name, time]) => `${name} ${count(time)} ms`).join(' · ')}</span>
      </figcaption>
      <div class="frame-times">
        {series.map((time, at) => (
          <i key={at} title={`${count(time)} ms`} style={{ height: `${(100 * time) / worst}%` }} />
        ))}
      </div>
    </figure>
  );
}

function Picture({ run, name, title }: { run: string; name: string; title: string }): JSX.Element {
  const file = useReply('GET /v1/admin/playtests/{id}/files/{name}', { id: run, name });
  return file.value ? <img src={`data:image/png;base64,${file.value.base64}`} alt={title} /> : <Pending of={file} />;
}
