/** What a report says, wherever it is made. */
import type { JSX } from 'preact';
import type { Reason } from '../../sdk/services';
import { Prose, Select } from '../parts/form';
import { later, t } from '../texts';

const REASONS: Record<Reason, string> = {
  cheating: later('Cheating'),
  sabotage: later('Harming the team, or not playing'),
  abuse: later('Abuse'),
  spam: later('Spam'),
  name: later('An offensive name'),
  other: later('Something else'),
};

export function Grounds({ reasons }: { reasons: readonly Reason[] }): JSX.Element {
  return (
    <>
      <Select label={t('Reason')} name="reason" options={reasons.map((reason) => [reason, t(REASONS[reason])])} />
      <Prose label={t('Comment')} name="comment" />
    </>
  );
}

export function groundsOf(read: (field: string) => string): { reason: Reason; comment: string | null } {
  return { reason: read('reason') as Reason, comment: read('comment').trim() || null };
}
