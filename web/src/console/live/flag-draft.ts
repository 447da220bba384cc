/** A flag as its form holds it, and as its file does. */
import type { Reply } from '../api';

export const FLAGS_FILE = 'services/flags.toml';

export type Flag = NonNullable<Reply<'GET /v1/admin/flags'>['flags'][string]>;
type Rule = Flag['rules'][number];

export interface Variant {
  readonly name: string;
  readonly value: unknown;
  readonly weight: number;
}

/** With no variants it gives its value. */
export type RuleDraft = Partial<Omit<Rule, 'variants'>> & { readonly variants: readonly Variant[] };
export type FlagDraft = Omit<Flag, 'rules'> & { readonly rules: readonly RuleDraft[] };

export function draftOf(flag: Flag): FlagDraft {
  const rules = flag.rules.map((rule) => ({
    ...rule,
    value: rule.value ?? flag.value,
    variants: Object.entries(rule.variants).map(([name, variant]) => ({ name, ...variant })),
  }));
  return { ...flag, rules };
}

/** What is as by default is null, and so left out of the file. */
export function written({ description, rules, ...values }: FlagDraft): unknown {
  const rule = ({ value, variants, ...conditions }: RuleDraft): unknown => {
    const named = variants.map(({ name, value, weight }) => {
      return [name, { value, weight: weight === 1 ? null : weight }] as const;
    });
    return { ...conditions, ...(named.length > 0 ? { variants: Object.fromEntries(named) } : { value }) };
  };
  return { ...values, description: description || null, rules: rules.length > 0 ? rules.map(rule) : null };
}

export function hasTwins({ variants }: RuleDraft): boolean {
  return new Set(variants.map(({ name }) => name)).size < variants.length;
}

/** As in “10% · ios → true”. */
export function summaryOf(rule: Rule): string {
  const { percent, platforms, regions, leagues, players, min_version: least, max_version: most } = rule;
  const conditions = [
    percent !== null && `${percent}%`,
    ...[platforms, regions, leagues].map((list) => list?.join(', ')),
    players && `${players.length} ${players.length === 1 ? 'player' : 'players'}`,
    least !== null && `from version ${least}`,
    most !== null && `up to version ${most}`,
  ];
  const variants = Object.keys(rule.variants).join(' / ');
  return `${conditions.filter(Boolean).join(' · ') || 'Everyone'} → ${variants || brief(rule.value)}`;
}

export function brief(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}
