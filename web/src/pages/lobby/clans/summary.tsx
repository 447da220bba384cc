/** A clan as one who is not in it sees it, and their way in. */
import type { ComponentChildren, JSX } from 'preact';
import type { Admission, ClanSummary } from '../../../sdk/services';
import type { Model } from '../../model';
import { go, Link } from '../../navigation';
import { Action } from '../../parts/action';
import { later, t, tc, tn } from '../../texts';

export const ADMISSIONS: Record<Admission, string> = {
  open: later('Open to all'),
  application: later('By application'),
  invitation: later('By invitation'),
};

export function factsOf({ member_count, size_limit, admission }: ClanSummary): string {
  const members = tn('{part} of {count} member', '{part} of {count} members', size_limit, { part: member_count });
  return `${members} · ${t(ADMISSIONS[admission])}`;
}

export function ClanLink({ clan: { id, name } }: { clan: ClanSummary }): JSX.Element {
  return <Link to={{ page: 'clan', subject: id }} class="person"><strong><bdi>{name}</bdi></strong></Link>;
}

export function ClanRow({ clan, children }: { clan: ClanSummary; children: ComponentChildren }): JSX.Element {
  return (
    <li class="person-row">
      <div class="grow">
        <ClanLink clan={clan} />
        <small>{factsOf(clan)}</small>
      </div>
      <div class="buttons">{children}</div>
    </li>
  );
}

/** Nothing for one who is in a clan. */
export function WayIn({ model, clan }: { model: Model; clan: ClanSummary }): JSX.Element | null {
  const { social } = model.client;
  const [membership, { id, name, admission }] = [social.membership.value, clan];
  if (!membership || membership.clan) return null;
  const join = async (): Promise<void> => {
    await social.changeClan('POST /v1/clans/{id}/join', { id });
    if (social.membership.value?.clan) go({ page: 'clan' });
    else model.tell(t('Your application is sent'));
  };
  const leave = (): Promise<void> => social.changeClan('POST /v1/clans/{id}/leave', { id });
  if (membership.invitations.some((other) => other.id === id)) {
    return (
      <>
        <Action class="primary" label={t('Accept {name}', { name })} run={join}>{t('Accept')}</Action>
        <Action label={t('Decline {name}', { name })} run={leave}>{t('Decline')}</Action>
      </>
    );
  }
  if (membership.applications.some((other) => other.id === id)) {
    return <Action label={t('Withdraw from {name}', { name })} run={leave}>{t('Withdraw')}</Action>;
  }
  if (clan.member_count >= clan.size_limit) return <span class="badge">{tc('clan', 'Full')}</span>;
  if (admission === 'invitation') return null;
  if (admission === 'open') return <Action label={t('Join {name}', { name })} run={join}>{t('Join')}</Action>;
  return <Action label={t('Apply to {name}', { name })} run={join}>{tc('to a clan', 'Apply')}</Action>;
}
