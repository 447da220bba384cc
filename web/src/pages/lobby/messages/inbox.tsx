import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Letter, Services } from '../../../sdk/services';
import type { Model } from '../../model';
import { Link } from '../../navigation';
import { Action } from '../../parts/action';
import { PagedList, usePaged } from '../../parts/fetching';
import { GoodsList } from '../../parts/goods';
import { languages, t } from '../../texts';
import { momentOf, timeOf, whenOf } from '../../wording';
import type { Visit } from '../visit';
import { worded } from './notices';

export function InboxPage({ model, game: { listing, services } }: Visit): JSX.Element {
  const { inbox } = model.client.social;
  const language = languages.locale;
  // The page may show a letter that came and went without the SDK's copy ever having it.
  const revision = `${language} ${inbox.revision}`;
  const shelf = usePaged((paging) => inbox.page({ ...paging, language }), listing.name, revision);
  return (
    <div class="stack narrow">
      <h1>{t('Inbox')}</h1>
      <section class="panel" aria-label={t('Letters')}>
        <PagedList of={shelf} empty={t('News, gifts and notices from your clan will show up here.')}>
          {shelf.value?.letters.map((letter) => (
            <Entry
              key={letter.id}
              model={model}
              services={services}
              letter={worded(letter, services)}
              onChange={shelf.again}
            />
          ))}
        </PagedList>
      </section>
    </div>
  );
}

interface Props {
  readonly model: Model;
  readonly services: Services;
  readonly letter: Letter;
  readonly onChange: () => void;
}

/** It is read by being opened. Its rewards can be claimed without that. */
function Entry({ model, services, letter, onChange }: Props): JSX.Element {
  const { inbox } = model.client.social;
  const { id, title, body, language, rewards, read, claimed, news, sent_at, expires_at } = letter;
  const [isOpen, setOpen] = useState(false);
  const hasRewards = Object.keys(rewards).length > 0;
  const isOwed = hasRewards && !claimed;
  const toggle = (): void => {
    setOpen(!isOpen);
    // If that fails, the letter only stays marked as new.
    if (!read && !isOpen) inbox.read(id).then(onChange, () => null);
  };
  const dismiss = (): Promise<void> => inbox.dismiss(id).then(onChange);
  const claim = async (): Promise<void> => {
    model.tell(await inbox.claim(id) ? t('The reward is yours') : t('You have already claimed this'));
    onChange();
  };
  return (
    <li class="letter" data-read={read}>
      <button type="button" class="grow" aria-expanded={isOpen} onClick={toggle}>
        <strong>{!read && <span class="unseen">{t('Unread')}: </span>}<bdi lang={language}>{title}</bdi></strong>
        {!isOpen && body && <span class="opening" dir="auto" lang={language}>{body}</span>}
        <small>
          {news && `${t('News')} · `}
          {timeOf(sent_at)}
          {expires_at !== null && (isOpen || isOwed) && (
            <span title={momentOf(expires_at)}> · {t('Expires {when}', { when: whenOf(expires_at) })}</span>
          )}
        </small>
      </button>
      <div class="buttons">
        {isOwed
          ? <Action class="primary" label={t('Claim {title}', { title })} run={claim}>{t('Claim')}</Action>
          : <Action label={t('Dismiss {title}', { title })} run={dismiss}>{t('Dismiss')}</Action>}
      </div>
      {isOpen && <Body letter={letter} />}
      {hasRewards && (
        <p class="amounts">
          <GoodsList services={services} goods={rewards} signed />
          {claimed && <span class="badge">{t('Claimed')}</span>}
        </p>
      )}
    </li>
  );
}

function Body({ letter: { body, language, notice } }: { letter: Letter }): JSX.Element {
  const clan = notice?.code === 'clan_disbanded' ? undefined : notice?.values.clan_id;
  return (
    <div class="body">
      {body && <p class="written" dir="auto" lang={language}>{body}</p>}
      {clan !== undefined && <Link to={{ page: 'clan', subject: clan }} class="button">{t('Show the clan')}</Link>}
    </div>
  );
}
