/** One file: its form or text, beside its drawing and its timeline. */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { Problem } from '../../sdk/problem';
import { link } from '../address';
import { Badge, Card, Tabs } from '../parts/layout';
import { notify } from '../parts/notices';
import type { Drafts } from './drafts';
import { Drawing } from './drawing';
import { Part, partOf } from './form/part';
import type { Sheet } from './form/sheet';
import { FIRST_SCENE } from './scene';
import { Timeline } from './timeline';
import { read } from './toml/outline';
import { keysAt } from './toml/values';
import type { Path } from './toml/values';
import type { Fault, Files, Tools } from './tools';

interface Props {
  readonly file: string;
  /** Those that are TOML. */
  readonly files: Files;
  readonly faults: readonly Fault[];
  readonly drafts: Drafts;
  readonly tools: Tools;
}

const VIEWS = [['form', 'Form'], ['text', 'TOML']] as const;
const MAX_LISTED = 20;

/** It stays as the designer goes from file to file. */
const scene = signal(FIRST_SCENE);

export function Bench({ file, files, faults, drafts, tools }: Props): JSX.Element {
  const root = files.get(file);
  const [states, actions] = [keysAt(root, 'states'), keysAt(root, 'actions')];
  const [selected, setSelected] = useState<Path>(states.length === 0 && actions[0] ? ['actions', actions[0]] : []);
  const [view, setView] = useState<(typeof VIEWS)[number][0]>(root ? 'form' : 'text');
  const select = (path: Path): void => {
    setSelected(path);
    if (root) setView('form');
  };
  const change: Sheet['change'] = (edit, gesture) => {
    try {
      drafts.change(file, (text) => readable(edit(text)), gesture);
    } catch (error) {
      notify(Problem.from(error, 'That change cannot be written').message, true);
    }
  };
  const own = faults.filter((fault) => fault.file === file);
  const everyAction = [...files.values()].flatMap((table) => keysAt(table, 'actions')).sort();
  const sheet = root && { schema: tools.schema, root, faults: own, actions: everyAction, selected, change };

  const chosen = actions.find((name) => selected[0] === 'actions' && name === selected[1]);
  const action = chosen ?? (states.length === 0 ? actions[0] : undefined);
  const entries = useMemo(() => {
    if (faults.length > 0) return undefined;
    return action ? tools.traceAction(files, action, scene.value) : tools.trace(files, file, scene.value);
  }, [files, action, scene.value]);

  const verdict = faults.length === 0
    ? <Badge tone="good">No faults</Badge>
    : <Badge tone="bad">{faults.length} {faults.length === 1 ? 'fault' : 'faults'}</Badge>;
  const button = (label: string, isUseful: boolean, onClick: () => void): JSX.Element => (
    <button type="button" class="button small" disabled={!isUseful} onClick={onClick}>{label}</button>
  );
  const placeOf = (fault: Fault): JSX.Element => (fault.file === file
    ? <button type="button" onClick={() => select(partOf(root, fault))}>{fault.place || 'The file'}</button>
    : <a href={link(['abilities', fault.file])}>{fault.file}.toml {fault.place}</a>);
  const history = (
    <>
      {verdict}
      {button('Undo', drafts.canUndo(file), () => drafts.undo(file))}
      {button('Discard changes', drafts.changed.has(file), () => drafts.discard(file))}
    </>
  );
  return (
    <div class="bench">
      <Card title={`${file}.toml`} actions={history}>
        <Tabs of={VIEWS} current={sheet ? view : 'text'} onChoose={setView} />
        {sheet && view === 'form' ? <Part sheet={sheet} onSelect={select} /> : <Text file={file} drafts={drafts} />}
        {faults.length > 0 && (
          <ul class="faults" aria-label="Faults">
            {faults.slice(0, MAX_LISTED).map((fault, index) => <li key={index}>{placeOf(fault)} {fault.cause}</li>)}
          </ul>
        )}
      </Card>
      <div class="views">
        {sheet && <Card title="Machine"><Drawing sheet={sheet} onSelect={select} /></Card>}
        <Card title="Timeline" about={`Click a lane to place a press${action ? `, which runs ${action}` : ''}.`}>
          <Timeline
            scene={scene.value}
            onChange={(changed) => (scene.value = changed)}
            entries={entries}
            states={action ? [] : states}
          />
        </Card>
      </div>
    </div>
  );
}

function Text({ file, drafts }: Pick<Props, 'file' | 'drafts'>): JSX.Element {
  const gesture = useRef({});
  const text = drafts.texts.get(file) ?? '';
  const type = (typed: string): void => drafts.change(file, () => typed.replace(/^\ufeff/, ''), gesture.current);
  return (
    <textarea
      aria-label="TOML"
      value={text}
      rows={Math.min(text.split('\n').length + 2, 32)}
      wrap="off"
      spellcheck={false}
      onInput={(event) => type(event.currentTarget.value)}
      onBlur={() => (gesture.current = {})}
    />
  );
}

/** Throws, rather than have the form leave a file that it cannot show. */
function readable(text: string): string {
  read(text);
  return text;
}
