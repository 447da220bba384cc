/** What a report says, wherever it is made. */
import type { JSX } from 'preact';
import type { Reason } from '../../sdk/services';
import { Prose, Select } from '../parts/form';

const REASONS: Record<Reason, string> = {
  cheating: 'Cheating',
  sabotage: 'Harming the team, or not playing',
  abuse: 'Abuse',
  spam: 'Spam',
  name: 'An offensive name',
  other: 'Something else',
};

export function Grounds({ reasons }: { reasons: readonly Reason[] }): JSX.Element {
  return (
    <>
      <Select label="Reason" name="reason" options={reasons.map((reason) => [reason, REASONS[reason]])} />
      <Prose label="Comment" name="comment" />
    </>
  );
}

export function groundsOf(read: (field: string) => string): { reason: Reason; comment: string | null } {
  return { reason: read('reason') as Reason, comment: read('comment').trim() || null };
}
