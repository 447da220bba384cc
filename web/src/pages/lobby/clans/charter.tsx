/** What a clan's founder chooses, and its leader can change. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Admission, ClanSummary } from '../../../sdk/services';
import { Field, Prose, Select } from '../../parts/form';
import { t } from '../../texts';
import { ADMISSIONS } from './summary';

interface Charter {
  readonly name: string;
  readonly description: string;
  readonly admission: Admission;
  readonly size_limit: number | null;
}

export function CharterFields({ clan }: { clan?: ClanSummary }): JSX.Element {
  const [admission, setAdmission] = useState<string>(clan?.admission ?? 'open');
  return (
    <>
      <Field label={t('Clan name')} name="name" kind="line" initial={clan?.name} />
      <Prose label={t('Description')} name="description" initial={clan?.description} />
      <Select
        label={t('Admission')}
        name="admission"
        options={Object.entries(ADMISSIONS).map(([id, words]) => [id, t(words)])}
        value={admission}
        onChoose={setAdmission}
      />
      {clan && <Field label={t('Most members')} name="size" kind="count" initial={String(clan.size_limit)} />}
    </>
  );
}

export function charterOf(read: (field: string) => string): Charter {
  return {
    name: read('name').trim(),
    description: read('description').trim(),
    admission: read('admission') as Admission,
    size_limit: Number(read('size')) || null,
  };
}
