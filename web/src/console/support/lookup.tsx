import type { JSX } from 'preact';
import { Form } from '../../pages/parts/form';
import { go, place } from '../address';
import { Field } from '../parts/action';

interface Props {
  readonly label: string;
  readonly action: string;
  /** The part of the address's query that it sets, in place of all others. */
  readonly name: string;
}

/** A field that says what a page is to show. */
export function Lookup({ label, action, name }: Props): JSX.Element {
  const { section, query: { [name]: initial } } = place.value;
  const run = (read: (field: string) => string): Promise<void> => {
    go([section], { [name]: read(name).trim() });
    return Promise.resolve();
  };
  return (
    <div class="support-search">
      <Form action={action} class="primary" inline run={run}>
        <Field key={initial} label={label} name={name} kind="line" initial={initial} optional />
      </Form>
    </div>
  );
}
