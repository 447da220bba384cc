import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { go, link } from '../address';
import { may } from '../api';
import type { Reply } from '../api';
import { Select } from '../parts/action';
import { Card, Page } from '../parts/layout';
import { Entries } from './entries';
import { ID_PATTERN, NumberField, TextField, ValueField, WordsField } from './fields';
import { draftOf, FLAGS_FILE, hasTwins, written } from './flag-draft';
import type { FlagDraft, RuleDraft } from './flag-draft';
import { Publish } from './publishing';

/** Each with the value that a new flag starts from. */
const TYPES: Readonly<Record<string, unknown>> = { Switch: false, Number: 0, Text: '', List: [], Table: {} };
const TYPE_NAMES = Object.keys(TYPES).map((id) => [id, id] as const);

const NEW_FLAG = { description: '', value: false, off: null, rules: [] };

/** With no name it makes a new flag. */
export function FlagForm({ of, name }: { of: Reply<'GET /v1/admin/flags'>; name: string | undefined }): JSX.Element {
  const [{ release: base, flags }] = useState(of);
  const [key, setKey] = useState(name ?? '');
  const [type, setType] = useState('Switch');
  const [flag, setFlag] = useState<FlagDraft>(() => draftOf(flags[key] ?? NEW_FLAG));
  const change = (part: Partial<FlagDraft>): void => setFlag({ ...flag, ...part });
  const retype = (chosen: string): void => {
    setType(chosen);
    change({ value: TYPES[chosen], off: null, rules: [] });
  };
  const isTaken = name === undefined && Object.hasOwn(flags, key);
  const publishing = (value: unknown) => ({
    edit: { base, values: [{ file: FLAGS_FILE, keys: [key], value }] },
    onPublished: () => go(['flags']),
  });
  const actions = (
    <>
      <a class="button" href={link(['flags'])}>Back</a>
      {name && <Publish label="Delete…" class="danger" {...publishing(null)} />}
      <Publish disabled={isTaken || flag.rules.some(hasTwins)} {...publishing(written(flag))} />
    </>
  );
  return (
    <Page title={name ?? 'New flag'} about="Nothing changes until you publish it." actions={actions}>
      <fieldset class="live-form" disabled={!may('POST /v1/admin/edits')}>
        <Card title="Flag">
          <div class="fields">
            {!name && <TextField label="Name" value="" pattern={ID_PATTERN} required onChange={setKey} />}
            {!name && <Select label="Type" options={TYPE_NAMES} value={type} onChoose={retype} />}
            <div class="wide">
              <TextField
                label="Description"
                value={flag.description}
                onChange={(description) => change({ description })}
              />
            </div>
            <ValueField
              key={type}
              label="Value where no rule fits"
              value={flag.value}
              onChange={(value) => change({ value })}
            />
            <Select
              label="While it is killed"
              options={[['usual', typeof flag.value === 'boolean' ? 'Off' : 'That value'], ['own', 'Another value']]}
              value={flag.off === null ? 'usual' : 'own'}
              onChoose={(chosen) => change({ off: chosen === 'own' ? flag.value : null })}
            />
            {flag.off !== null && (
              <ValueField label="Value while killed" value={flag.off} onChange={(off) => change({ off })} />
            )}
          </div>
          {isTaken && <p class="alert" role="alert">There is a flag of that name already.</p>}
        </Card>
        <Card title="Rules" about="The first whose conditions all hold decides. A condition that is left empty holds.">
          <Entries<RuleDraft>
            key={type}
            noun="rule"
            ordered
            entries={flag.rules}
            blank={{ value: flag.value, variants: [] }}
            onChange={(rules) => change({ rules })}
          >
            {(rule, change) => <><Conditions rule={rule} change={change} /><Outcome rule={rule} change={change} /></>}
          </Entries>
        </Card>
      </fieldset>
    </Page>
  );
}

interface RuleProps {
  readonly rule: RuleDraft;
  readonly change: (part: Partial<RuleDraft>) => void;
}

function Conditions({ rule, change }: RuleProps): JSX.Element {
  const bound = <Key extends keyof RuleDraft>(key: Key) => ({
    value: rule[key] ?? null,
    onChange: (value: unknown) => change({ [key]: value }),
  });
  return (
    <>
      <NumberField label="Rollout, in percent" min={0} max={100} step="any" placeholder="100" {...bound('percent')} />
      <WordsField label="Platforms" placeholder="Any" {...bound('platforms')} />
      <WordsField label="Regions" placeholder="Any" {...bound('regions')} />
      <WordsField label="Leagues" placeholder="Any" {...bound('leagues')} />
      <NumberField label="From version" min={0} placeholder="Any" {...bound('min_version')} />
      <NumberField label="Up to version" min={0} placeholder="Any" {...bound('max_version')} />
      <div class="wide"><WordsField label="Players’ ids" placeholder="Any" {...bound('players')} /></div>
    </>
  );
}

function Outcome({ rule, change }: RuleProps): JSX.Element {
  const isExperiment = rule.variants.length > 0;
  const variant = (name: string) => ({ name, value: rule.value, weight: 1 });
  const total = rule.variants.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <>
      <Select
        label="They get"
        options={[['value', 'One value'], ['variants', 'A variant']]}
        value={isExperiment ? 'variants' : 'value'}
        onChoose={(chosen) => change({ variants: chosen === 'variants' ? ['control', 'trial'].map(variant) : [] })}
      />
      {!isExperiment && <ValueField label="Value" value={rule.value} onChange={(value) => change({ value })} />}
      {isExperiment && (
        <Entries
          noun="variant"
          entries={rule.variants}
          blank={variant('')}
          onChange={(variants) => change({ variants })}
        >
          {({ name, value, weight }, change) => (
            <>
              <TextField
                label="Variant"
                value={name}
                pattern={ID_PATTERN}
                required
                onChange={(name) => change({ name })}
              />
              <ValueField label="Value" value={value} onChange={(value) => change({ value })} />
              <NumberField
                label="Weight"
                value={weight}
                min={0}
                required
                onChange={(weight) => change({ weight: weight ?? 0 })}
              />
              <p class="hint share">{Math.round((100 * weight) / (total || 1))}% of them</p>
            </>
          )}
        </Entries>
      )}
      {hasTwins(rule) && <p class="alert" role="alert">Give each variant a name of its own.</p>}
    </>
  );
}
