/** The dialog in which one text is translated. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../../pages/dialog';
import type { Reply } from '../api';
import { ProseField, TextField } from './fields';
import { Publish } from './publishing';

export type Found = Reply<'GET /v1/admin/texts'>;
export type Entry = Found['texts'][number];
type Translation = NonNullable<Entry['translation']>;

/** Between a context and its text. */
const SEPARATOR = '\u0004';

interface Props {
  readonly found: Found;
  /** With none, any key can be typed. */
  readonly entry?: Entry;
  readonly onClose: () => void;
}

export function Correction({ found, entry, onClose }: Props): JSX.Element {
  const [[context, id], setKey] = useState(partsOf(entry?.key ?? ''));
  const [language, setLanguage] = useState(found.language);
  const [translation, setTranslation] = useState(() => startOf(found, entry));
  const texts = [{ language, key: context ? context + SEPARATOR + id : id, translation }];
  return (
    <Dialog name="live-correction" label="Correct a text" onDismiss={onClose}>
      <h2>{entry ? `Correct a text in ${language}` : 'Add a text'}</h2>
      {entry && <blockquote>{(entry.source.length > 0 ? entry.source : [id]).join('\n')}</blockquote>}
      {!entry && (
        <>
          <p class="hint">For one that no file lists, such as a text of the lobby’s, or for a new language.</p>
          <TextField label="Language" value={language} required onChange={setLanguage} />
          <TextField label="English text, or term" value="" required onChange={(typed) => setKey([context, typed])} />
          <TextField label="Context" value="" placeholder="None" onChange={(typed) => setKey([typed, id])} />
        </>
      )}
      <Forms found={found} value={translation} onChange={setTranslation} />
      <div class="buttons">
        <Publish edit={{ base: found.release, texts }} onPublished={onClose} />
        <button type="button" class="button" onClick={onClose}>Cancel</button>
      </div>
    </Dialog>
  );
}

interface FormsProps {
  readonly found: Found;
  readonly value: Translation;
  readonly onChange: (value: Translation) => void;
}

function Forms({ found, value, onChange }: FormsProps): JSX.Element | JSX.Element[] {
  if (typeof value === 'string') return <ProseField label="Translation" value={value} required onChange={onChange} />;
  const isList = Array.isArray(value);
  const change = (form: string, text: string): void => {
    const forms = { ...value as Record<string, string>, [form]: text };
    onChange(isList ? Object.values(forms) : forms);
  };
  return Object.entries(value).map(([form, text]) => (
    <ProseField
      key={form}
      label={isList ? `For ${found.plural_counts?.[Number(form)]?.join(', ')}` : `Form “${form}”`}
      value={text}
      required={isList || form === 'other'}
      onChange={(typed) => change(form, typed)}
    />
  ));
}

/** What the file has, with a place for each form that the language needs. */
function startOf({ language, plural_counts: counts }: Found, entry: Entry | undefined): Translation {
  const had = entry?.translation ?? null;
  if (!entry?.is_plural || typeof had === 'string') return formsOf(had)[0] ?? '';
  if (counts) return counts.map((_, form) => formsOf(had)[form] ?? '');
  const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
  return { ...Object.fromEntries(pluralCategories.map((form) => [form, ''])), ...had as Record<string, string> | null };
}

export function formsOf(translation: Translation | null): readonly string[] {
  return typeof translation === 'string' ? [translation] : Object.values(translation ?? {});
}

export function partsOf(key: string): readonly [context: string, id: string] {
  const at = key.indexOf(SEPARATOR);
  return [key.slice(0, Math.max(at, 0)), key.slice(at + 1)];
}
