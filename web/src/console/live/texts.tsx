import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { place, refine } from '../address';
import { may } from '../api';
import { count } from '../format';
import { Select } from '../parts/action';
import { useReply } from '../parts/asking';
import { Badge, Card, Filters, Page } from '../parts/layout';
import { Pager, Table } from '../parts/table';
import { Correction, formsOf, partsOf } from './correction';
import type { Entry, Found } from './correction';
import { TextField } from './fields';

/** As the server's. */
const PAGE = 50;

export function TextsPage(): JSX.Element {
  const { language, search, missing, skip: skipped } = place.value.query;
  const skip = Number(skipped) || 0;
  const reply = useReply('GET /v1/admin/texts', { language, search, missing: Boolean(missing), skip });
  const [correcting, correct] = useState<{ found: Found; entry?: Entry } | null>(null);
  const found = reply.value;
  const turnTo = (to: number) => (to >= 0 && to < (found?.count ?? 0) ? () => refine({ skip: String(to) }) : null);
  const button = (words: string, look: string, entry?: Entry): JSX.Element => (
    <button
      type="button"
      class={look}
      disabled={!may('POST /v1/admin/edits')}
      onClick={() => correct(found && { found, entry })}
    >
      {words}
    </button>
  );
  return (
    <Page title="Texts" about="Players see a correction with no reload." actions={button('Add a text', 'button')}>
      <Filters>
        <Languages found={found} />
        <TextField
          label="Search"
          value={search ?? ''}
          onChange={(typed) => refine({ search: typed, skip: undefined })}
        />
        <Select
          label="Show"
          options={[['', 'All texts'], ['yes', 'Missing texts']]}
          value={missing ?? ''}
          onChoose={(chosen) => refine({ missing: chosen, skip: undefined })}
        />
      </Filters>
      <Card title="Translations" about={found && `${count(found.count)} found`}>
        <Table
          of={reply}
          rows={found?.texts}
          empty="No text fits."
          columns={[
            ['Source', (entry) => <Source of={entry} />],
            ['Translation', (entry) => <Translation of={entry} />],
            ['', (entry) => button(entry.is_missing ? 'Translate' : 'Correct', 'button small', entry), 'end'],
          ]}
        />
        <Pager of={{ ...reply, onPrevious: turnTo(skip - PAGE), onNext: turnTo(skip + PAGE) }} />
      </Card>
      {correcting && <Correction {...correcting} onClose={() => correct(null)} />}
    </Page>
  );
}

/** It stays as it was while the next reply is awaited. */
function Languages({ found }: { found: Found | null }): JSX.Element {
  const [known, setKnown] = useState(found);
  if (found && found !== known) setKnown(found);
  const options = known?.languages.map(({ language, missing }) => {
    return [language, missing > 0 ? `${language} (${count(missing)} missing)` : language] as const;
  });
  const choose = (language: string): void => refine({ language, skip: undefined });
  return <Select label="Language" options={options ?? []} value={known?.language} onChoose={choose} />;
}

function Source({ of: { key, source } }: { of: Entry }): JSX.Element {
  const [context, id] = partsOf(key);
  return (
    <>
      {source.map((text, at) => <p key={at}>{text}</p>)}
      {id !== source[0] && <code class="hint">{id}</code>}
      {context && <Badge>{context}</Badge>}
    </>
  );
}

function Translation({ of: { translation, is_missing: isMissing, flaw } }: { of: Entry }): JSX.Element {
  return (
    <>
      {formsOf(translation).map((text, at) => <p key={at}><bdi>{text}</bdi></p>)}
      {flaw && <p class="hint"><Badge tone="bad">Left out</Badge> {flaw}</p>}
      {translation === null && isMissing && <Badge tone="warning">Missing</Badge>}
      {translation === null && !isMissing && <span class="hint">Needs none</span>}
    </>
  );
}
