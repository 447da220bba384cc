/** The events themselves, as a file. */
import type { JSX } from 'preact';
import { saveFile } from '../../pages/saving';
import { Form } from '../../pages/parts/form';
import { download, game } from '../api';
import { bytes } from '../format';
import { Field, Select } from '../parts/action';
import { Card } from '../parts/layout';
import { notify } from '../parts/notices';
import { scope } from './scope';

const FORMATS = [['csv', 'CSV'], ['jsonl', 'JSON Lines']] as const;

export function Export(): JSX.Element {
  return (
    <Card
      title="Export events"
      about="Every event of these days, of any release or variant, a row each, with a pseudonym in place of its player."
    >
      <Form action="Download" class="primary" run={(read) => save(read('name').trim(), read('format'))}>
        <Field label="Only the events named" name="name" kind="line" optional />
        <Select label="Format" name="format" options={FORMATS} />
      </Form>
    </Card>
  );
}

async function save(name: string, format: string): Promise<void> {
  const { from = '', to = '' } = scope();
  const fields = Object.entries({ game: game.value?.name ?? '', from, to, name, format }).filter(([, value]) => value);
  const response = await download(`/v1/admin/analytics/events?${new URLSearchParams(fields).toString()}`);
  const file = new File([await response.blob()], `${game.value?.name}-events.${format}`);
  // Each event's line has its data in braces, and the head of a CSV file has none.
  if (!(await file.slice(0, 1000).text()).includes('{')) {
    notify(name ? `No event of these days is named “${name}”.` : 'These days have no events.', true);
    return;
  }
  saveFile(file);
  notify(`${file.name} has ${bytes(file.size)}.`);
}
