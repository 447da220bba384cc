import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { may } from '../api';
import type { Reply } from '../api';
import { Select } from '../parts/action';
import { Pending, useReply } from '../parts/asking';
import { Card, Page } from '../parts/layout';
import { Entries } from './entries';
import { LinesField, WordsField } from './fields';
import { Publish } from './publishing';

type Rules = Reply<'GET /v1/admin/devices'>;
type Rule = Rules['devices']['rules'][number];
type Limit = Pick<Rule, 'tier' | 'fps'>;

const TITLE = 'Device rules';
const NEW_RULE: Rule = { models: [], gpus: [], tier: null, fps: null, off: [] };

export function DevicesPage(): JSX.Element {
  const reply = useReply('GET /v1/admin/devices', {});
  if (!reply.value) return <Page title={TITLE}><Pending of={reply} /></Page>;
  return <DevicesForm key={reply.value.release} of={reply.value} />;
}

function DevicesForm({ of }: { of: Rules }): JSX.Element {
  const [devices, setDevices] = useState(of.devices);
  const change = (part: Partial<Rules['devices']>): void => setDevices({ ...devices, ...part });
  const rules = devices.rules.map(({ models, gpus, off, ...limit }) => {
    return { ...limit, models: unlessEmpty(models), gpus: unlessEmpty(gpus), off: unlessEmpty(off) };
  });
  const values = [{ file: 'services/devices.toml', keys: [], value: { ...devices, rules: unlessEmpty(rules) } }];
  return (
    <Page
      title={TITLE}
      about="The most that a device may use. These come before Matchlock’s own, which know the common phones and GPUs."
      actions={<Publish edit={{ base: of.release, values }} disabled={devices === of.devices} />}
    >
      <fieldset class="live-form" disabled={!may('POST /v1/admin/edits')}>
        <Card
          title="Rules"
          about="The first that fits and has a tier gives it, and likewise a cap. Those that fit the model come first."
        >
          <Entries noun="rule" ordered entries={devices.rules} blank={NEW_RULE} onChange={(rules) => change({ rules })}>
            {(rule, change) => {
              const list = (key: 'models' | 'gpus' | 'off') => ({
                value: rule[key],
                onChange: (typed: readonly string[] | null) => change({ [key]: typed ?? [] }),
              });
              return (
                <>
                  <LinesField label="Models, one a line" placeholder="Such as iPhone ..10" {...list('models')} />
                  <LinesField label="GPUs, one a line" placeholder="Such as Adreno 500..599" {...list('gpus')} />
                  <LimitFields of={rule} change={change} unset={['Not set', 'Not set']} />
                  <WordsField label="Switched off" placeholder="Such as shadows" {...list('off')} />
                </>
              );
            }}
          </Entries>
        </Card>
        <Card title="Other devices" about="For those that no rule knows.">
          <div class="fields">
            <LimitFields of={devices} change={change} unset={['Default (LD)', 'Default (30)']} />
          </div>
        </Card>
      </fieldset>
    </Page>
  );
}

interface LimitProps {
  readonly of: Limit;
  readonly change: (part: Partial<Limit>) => void;
  /** What no choice is called. */
  readonly unset: readonly [tier: string, fps: string];
}

function LimitFields({ of, change, unset }: LimitProps): JSX.Element {
  return (
    <>
      <Select
        label="Highest tier"
        options={[['', unset[0]], ['uld', 'Low (ULD)'], ['ld', 'Medium (LD)'], ['hd', 'High (HD)']]}
        value={of.tier ?? ''}
        onChoose={(tier) => change({ tier: (tier || null) as Limit['tier'] })}
      />
      <Select
        label="Frames a second"
        options={[['', unset[1]], ['30', '30'], ['60', '60']]}
        value={String(of.fps ?? '')}
        onChoose={(fps) => change({ fps: Number(fps) || null })}
      />
    </>
  );
}

function unlessEmpty<Item>(list: readonly Item[]): readonly Item[] | null {
  return list.length > 0 ? list : null;
}
