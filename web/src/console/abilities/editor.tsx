/** The editor's page: which file is open, and what can be done with the changes. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Problem } from '../../sdk/problem';
import { go, link, place } from '../address';
import type { Reply } from '../api';
import { saveFile } from '../live/download';
import { Publish } from '../live/publishing';
import { Action, Field, Question } from '../parts/action';
import { Empty, Page } from '../parts/layout';
import { Bench } from './bench';
import { Drafts } from './drafts';
import { read } from './toml/outline';
import type { Table } from './toml/values';
import type { Fault, Files, Tools } from './tools';
import { tryOut } from './trial';

interface Props {
  readonly game: string;
  readonly tools: Tools;
  readonly sources: Reply<'GET /v1/admin/sources'>;
}

const FIRST_TEXT = `start = "ready"

[states.ready]
exits = [{ on = "press", to = "cooldown" }]

[states.cooldown]
exits = [{ on = "after", time = "5s", to = "ready" }]
`;

export function Editor({ game, tools, sources }: Props): JSX.Element {
  const drafts = useMemo(() => new Drafts(game, textsOf(sources)), []);
  useLayoutEffect(() => drafts.follow(textsOf(sources)), [sources.release]);
  const { texts, changed, overtaken } = drafts;
  const { files, faults } = useMemo(() => examine(tools, texts), [JSON.stringify([...texts])]);
  const names = [...texts.keys()].sort();
  const file = names.find((name) => name === place.value.rest[0]) ?? names[0];
  const edited = Object.fromEntries([...changed].map(([name, text]) => [pathOf(name), text]));
  const download = (name: string): void => saveFile(pathOf(name), texts.get(name) ?? '');
  const actions = (
    <>
      <NewAbility drafts={drafts} />
      {file !== undefined && <button type="button" class="button" onClick={() => download(file)}>Download</button>}
      <Action
        label="Try it"
        needs="PUT /v1/admin/players/{id}/designer"
        disabled={faults.length > 0}
        run={() => tryOut(game, changed)}
      />
      <Publish
        edit={{ base: sources.release, files: edited }}
        disabled={faults.length > 0 || changed.size === 0 || overtaken.length > 0}
      />
    </>
  );
  return (
    <Page title="Abilities" about="Changes stay in this browser until you publish them." actions={actions}>
      <div class="abilities">
        <nav class="files" aria-label="Files">
          {names.map((name) => (
            <a key={name} href={link(['abilities', name])} aria-current={name === file && 'page'}>
              {name}{changed.has(name) && <span title="Changed"> ●</span>}
            </a>
          ))}
        </nav>
        {overtaken.map((name) => (
          <div key={name} class="alert" role="alert">
            <p>Someone has published a change to {name} since you began yours.</p>
            <div class="buttons">
              <button type="button" class="button" onClick={() => drafts.discard(name)}>Take theirs</button>
              <button type="button" class="button" onClick={() => drafts.insist(name)}>Keep mine</button>
            </div>
          </div>
        ))}
        {file === undefined
          ? <Empty>The folder <code>abilities</code> of this game’s content has no files yet.</Empty>
          : <Bench key={file} {...{ file, files, faults, drafts, tools }} />}
      </div>
    </Page>
  );
}

function NewAbility({ drafts }: { drafts: Drafts }): JSX.Element {
  const create = (name: string): Promise<void> => {
    if (!/^[a-z0-9][a-z0-9_-]*$/.test(name)) throw new Problem('Use letters from a to z, digits, _ and -.');
    if (drafts.texts.has(name)) throw new Problem(`There is already a file named ${name}.`);
    drafts.change(name, () => FIRST_TEXT);
    go(['abilities', name]);
    return Promise.resolve();
  };
  return (
    <Question
      label="New ability"
      title="New ability"
      answer="Create"
      needs="POST /v1/admin/edits"
      run={(field) => create(field('name').trim().toLowerCase())}
    >
      <Field label="The file’s name" name="name" />
    </Question>
  );
}

/** A file that is not TOML is reported by itself, since the others may run its actions. */
function examine(tools: Tools, texts: ReadonlyMap<string, string>): { files: Files; faults: Fault[] } {
  const [files, faults] = [new Map<string, Table>(), [] as Fault[]];
  for (const [file, text] of texts) {
    try {
      files.set(file, read(text));
    } catch (error) {
      faults.push({ file, place: '', cause: Problem.from(error, 'cannot be read').message });
    }
  }
  return { files, faults: faults.length > 0 ? faults : tools.check(files) };
}

function textsOf({ files }: Props['sources']): Map<string, string> {
  return new Map(files.flatMap(({ path, text }) => {
    const name = /^abilities\/([^/]+)\.toml$/.exec(path)?.[1];
    return name !== undefined && text !== null ? [[name, text] as const] : [];
  }));
}

function pathOf(file: string): string {
  return `abilities/${file}.toml`;
}
