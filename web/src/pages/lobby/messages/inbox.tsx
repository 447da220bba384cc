import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Letter, Services } from '../../../sdk/services';
import type { Model } from '../../model';
import { Link } from '../../navigation';
import { Action } from '../../parts/action';
import { PagedList, usePaged } from '../../parts/fetching';
import { GoodsList } from '../../parts/goods';
import { momentOf, spanOf, timeOf } from '../../wording';
import type { Visit } from '../visit';

export function InboxPage({ model, game: { listing, services } }: Visit): JSX.Element {
  const { inbox } = model.client.social;
  const revision = [inbox.value?.waiting, ...(inbox.value?.letters.map(({ id }) => id) ?? [])].join();
  const shelf = usePaged((paging) => inbox.page(paging), listing.name, revision);
  return (
    <div class="stack narrow">
      <h1>Inbox</h1>
      <section class="panel" aria-label="Letters">
        <PagedList of={shelf} empty="News, gifts and notices from your clan will show up here.">
          {shelf.value?.letters.map((letter) => (
            <Entry key={letter.id} model={model} services={services} letter={letter} onChange={shelf.again} />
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
  const claim = async (): Promise<void> => {
    model.tell(await inbox.claim(id) ? 'The reward is yours' : 'You have already claimed this');
    onChange();
  };
  return (
    <li class="letter" data-read={read}>
      <button type="button" class="grow" aria-expanded={isOpen} onClick={toggle}>
        <strong>{!read && <span class="unseen">Unread: </span>}<bdi lang={language}>{title}</bdi></strong>
        {!isOpen && body && <span class="opening" dir="auto" lang={language}>{body}</span>}
        <small>
          {news && 'News · '}
          {timeOf(sent_at)}
          {expires_at !== null && (isOpen || isOwed) && (
            <span title={momentOf(expires_at)}> · Expires in {spanOf(expires_at - Date.now() / 1000)}</span>
          )}
        </small>
      </button>
      <div class="buttons">
        {isOwed
          ? <Action class="primary" label={`Claim ${title}`} run={claim}>Claim</Action>
          : <Action label={`Dismiss ${title}`} run={() => inbox.dismiss(id).then(onChange)}>Dismiss</Action>}
      </div>
      {isOpen && <Body letter={letter} />}
      {hasRewards && (
        <p class="amounts">
          <GoodsList services={services} goods={rewards} signed />
          {claimed && <span class="badge">Claimed</span>}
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
      {clan !== undefined && <Link to={{ page: 'clan', subject: clan }} class="button">Show the clan</Link>}
    </div>
  );
}
