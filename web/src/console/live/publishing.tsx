/** The last step of every edit: see what it changes, and publish it as a release. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../../pages/dialog';
import { Alert } from '../../pages/parts/alert';
import { useAttempt } from '../../pages/parts/attempt';
import { useFetched } from '../../pages/parts/fetching';
import { Form } from '../../pages/parts/form';
import { Problem } from '../../sdk/problem';
import { codeOf } from '../../sdk/services/refusal';
import { call, changes } from '../api';
import type { Reply, Request } from '../api';
import { count } from '../format';
import { Button, Field, Select } from '../parts/action';
import { Pending } from '../parts/asking';
import { notify } from '../parts/notices';
import { Changes } from './changes';
import { saveFile } from './download';
import { CHANNELS, nameIn, ownChannel, refreshGames } from './realms';
import type { Channel } from './realms';

export type Edit = Request<'POST /v1/admin/edits'>['edit'];
type Checked = Reply<'POST /v1/admin/edits/check'>;

interface Props {
  readonly edit: Edit;
  readonly label?: string;
  readonly class?: string;
  readonly disabled?: boolean;
  readonly onPublished?: (channel: Channel) => void;
}

/** It first points at any field of its page or dialog that the browser finds wrong. */
export function Publish({ label = 'Publish…', class: look = 'primary', disabled, ...props }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const open = ({ currentTarget }: { currentTarget: Element }): void => {
    const form = currentTarget.closest('dialog, .page');
    setOpen(form?.querySelector<HTMLInputElement>(':is(input, textarea):invalid')?.reportValidity() ?? true);
  };
  return (
    <>
      <Button label={label} needs="POST /v1/admin/edits" class={look} disabled={disabled} onClick={open} />
      {isOpen && <Review {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Review({ edit: made, onPublished, onClose }: Props & { onClose: () => void }): JSX.Element {
  const [{ channel, base }, aim] = useState({ channel: ownChannel(), base: made.base });
  const edit = { ...made, channel, base };
  const checked = useFetched(() => call('POST /v1/admin/edits/check', { edit }), `${channel} ${base}`);
  const moving = useAttempt();
  const move = async (): Promise<void> => aim({ channel, base: await newestFor(edit) });
  const publish = async (read: (field: string) => string): Promise<void> => {
    const { release } = await call('POST /v1/admin/edits', { edit, note: read('note') }).catch((error: unknown) => {
      if (codeOf(error) === 'release_changed') checked.again();
      throw error;
    });
    await refreshGames();
    onClose();
    notify(`Published release ${release?.slice(0, 8)} to ${nameIn(channel)}.`);
    changes.value += 1;
    onPublished?.(channel);
  };
  const found = checked.problem ? null : checked.value;
  const cancel = <button type="button" class="button" onClick={onClose}>Cancel</button>;
  return (
    <Dialog name="live-publishing" label="Publish changes" onDismiss={onClose}>
      <h2>Publish changes</h2>
      <Select
        label="Channel"
        options={Object.entries(CHANNELS).filter(([id]) => id === 'test' || ownChannel() === 'live')}
        value={channel}
        onChoose={(chosen) => aim({ channel: chosen as Channel, base: made.base })}
      />
      {codeOf(checked.problem) === 'release_changed'
        ? (
            <div class="alert" role="alert">
              <p>This channel has another release than the one that you edited. Nothing was published.</p>
              <button type="button" class="button" onClick={() => moving.run(move)}>Apply to that release</button>
            </div>
          )
        : <Pending of={checked} />}
      <Alert problem={moving.problem} />
      {found && <Findings of={found} />}
      {found && found.files.length + found.removed.length > 0
        ? (
            <Form action="Publish" class="primary" beside={cancel} run={publish}>
              <Field label="Note" name="note" kind="line" optional />
            </Form>
          )
        : <div class="buttons">{cancel}</div>}
    </Dialog>
  );
}

function Findings({ of }: { of: Checked }): JSX.Element {
  if (of.faults.length > 0) {
    const lines = of.faults.map(({ file, line, cause }) => (file ? `${file}${line ? `:${line}` : ''}: ` : '') + cause);
    return <div class="alert" role="alert"><p>{lines.join('\n')}</p></div>;
  }
  return (
    <>
      {of.change_count > 1 && <h3>{count(of.change_count)} changes</h3>}
      <Changes of={of} />
      <div class="buttons">
        {of.files.map(({ path, text }) => text !== null && (
          <button key={path} type="button" class="button small" onClick={() => saveFile(path, text)}>
            Download {path}
          </button>
        ))}
      </div>
    </>
  );
}

/** The release that the channel has now, if the files that an edit touches are the same there as in its base. */
async function newestFor({ base, channel, files, values, texts }: Edit): Promise<string> {
  const { live, test } = await call('GET /v1/admin/publications', { limit: 1 });
  const newest = (channel === 'test' ? test : null) ?? live ?? base;
  const paths = [...Object.keys(files ?? {}), ...values?.map(({ file }) => file) ?? []];
  for (const prefix of new Set([...paths, ...texts?.map(({ language }) => `locales/${language}.`) ?? []])) {
    const hashes = async (release: string): Promise<string> =>
      (await call('GET /v1/admin/sources', { release, prefix })).files.map(({ hash }) => hash).join();
    if (await hashes(base) !== await hashes(newest)) {
      throw Problem.of(`${prefix.replace(/\.$/, '')} differs there too. Make your change again from that release`);
    }
  }
  return newest;
}
