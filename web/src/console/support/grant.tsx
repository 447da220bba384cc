import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call } from '../api';
import { Field, Question, Select } from '../parts/action';
import { useReply } from '../parts/asking';

/** Gives a currency or an item of the chosen game. */
export function Grant({ id }: { id: string }): JSX.Element {
  const { currencies = [], items = [] } = useReply('GET /v1/services', {}).value?.economy ?? {};
  const goods = [...currencies, ...items].map((one) => [one.id, one.name] as const);
  const [chosen = goods[0]?.[0], choose] = useState<string>();
  const run = (read: (field: string) => string): Promise<unknown> => {
    const [what, amount] = [read('what'), Number(read('amount'))];
    return currencies.some((currency) => currency.id === what)
      ? call('POST /v1/admin/players/{id}/credits', { id, currency: what, amount })
      : call('POST /v1/admin/players/{id}/items', { id, item: what, count: amount });
  };
  return (
    <Question
      label="Grant"
      title="Give them something"
      needs="POST /v1/admin/players/{id}/credits"
      disabled={goods.length === 0}
      done="It is granted."
      run={run}
    >
      <Select label="What" name="what" options={goods} value={chosen} onChoose={choose} />
      <Field label="Amount" name="amount" kind="count" />
    </Question>
  );
}
