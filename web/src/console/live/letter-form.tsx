import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Form } from '../../pages/parts/form';
import { Problem } from '../../sdk/problem';
import { go, link } from '../address';
import { call, game, may } from '../api';
import { Check, Field, Select } from '../parts/action';
import { useReply } from '../parts/asking';
import { Card, Columns, Page } from '../parts/layout';
import { notify } from '../parts/notices';
import { Entries } from './entries';
import { Labelled, NumberField, ProseField, TextField } from './fields';
import { ownChannel } from './realms';

const NO_TEXT = { language: '', title: '', body: '' };
const NEW_GIFT = { id: 'experience', amount: 1 };

export function LetterForm(): JSX.Element {
  const services = useReply('GET /v1/services', {}).value;
  const [texts, setTexts] = useState<readonly (typeof NO_TEXT)[]>([{ ...NO_TEXT, language: 'en' }]);
  const [gifts, setGifts] = useState<readonly (typeof NEW_GIFT)[]>([]);
  const { currencies = [], items = [] } = services?.economy ?? {};
  const goods = [{ id: NEW_GIFT.id, name: 'Experience' }, ...currencies, ...items];
  const send = async (read: (field: string) => string): Promise<void> => {
    const instant = (field: string) => (read(field) ? Math.floor(Date.parse(read(field)) / 1000) : null);
    await call('POST /v1/admin/inbox', {
      texts: keyed('language', texts.map(({ language, ...text }) => [language.trim(), text])),
      default_language: texts[0]?.language,
      rewards: keyed('gift', gifts.map(({ id, amount }) => [id, amount])),
      tier: read('tier') || null,
      platform: read('platform') || null,
      series: read('series') || null,
      game_only: Boolean(read('game_only')),
      existing_only: Boolean(read('existing_only')),
      starts_at: instant('starts'),
      expires_at: instant('ends'),
    });
    notify('The news is sent.');
    go(['news']);
  };
  return (
    <Page title="Write news" actions={<a class="button" href={link(['news'])}>Back</a>}>
      <fieldset class="live-form" disabled={!may('POST /v1/admin/inbox')} onKeyDown={holdEnter}>
        <Form action="Send" class="primary" run={send}>
          <Card title="Text" about="A player reads the nearest language, or else the first.">
            <Entries noun="language" entries={texts} blank={NO_TEXT} onChange={setTexts}>
              {({ language, title, body }, change) => (
                <>
                  <TextField label="Language" value={language} required onChange={(language) => change({ language })} />
                  <div class="wide">
                    <TextField label="Title" value={title} required onChange={(title) => change({ title })} />
                  </div>
                  <div class="wide"><ProseField label="Body" value={body} onChange={(body) => change({ body })} /></div>
                </>
              )}
            </Entries>
          </Card>
          <Columns>
            <Audience tiers={services?.leagues?.tiers ?? []} />
            <Card title="Gifts" about="Each player can claim them once.">
              <Entries noun="gift" entries={gifts} blank={NEW_GIFT} onChange={setGifts}>
                {({ id, amount }, change) => (
                  <>
                    <Select
                      label="Gift"
                      options={goods.map((it) => [it.id, it.name])}
                      value={id}
                      onChoose={(id) => change({ id })}
                    />
                    <NumberField
                      label="Amount"
                      value={amount}
                      min={1}
                      required
                      onChange={(typed) => change({ amount: typed ?? 0 })}
                    />
                  </>
                )}
              </Entries>
            </Card>
          </Columns>
        </Form>
      </fieldset>
    </Page>
  );
}

function Audience({ tiers }: { tiers: readonly { id: string; name: string }[] }): JSX.Element {
  return (
    <Card title="Audience" about="By default everyone, from now and for 30 days.">
      <div class="fields pairs">
        <Select
          label="League"
          name="tier"
          options={[['', 'Any'], ...tiers.map(({ id, name }) => [id, name] as const)]}
        />
        <Field label="Platform, such as ios" name="platform" kind="line" optional />
        <Labelled label="From"><input type="datetime-local" name="starts" /></Labelled>
        <Labelled label="Until"><input type="datetime-local" name="ends" /></Labelled>
      </div>
      <Field label="Series: a player who opens one of its letters gets no other" name="series" kind="line" optional />
      <Check
        label={`Only in ${game.value?.name}, as with any gift or league`}
        name="game_only"
        initial={ownChannel() === 'test'}
      />
      <Check label="Only for accounts that exist when it starts" name="existing_only" />
    </Card>
  );
}

/** Enter in a field must not send half a letter to every player. */
function holdEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
}

function keyed<Value>(noun: string, entries: readonly (readonly [string, Value])[]): Record<string, Value> {
  if (new Map(entries).size < entries.length) throw new Problem(`The same ${noun} is there twice.`);
  return Object.fromEntries(entries);
}
