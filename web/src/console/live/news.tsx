import type { JSX } from 'preact';
import { link, place } from '../address';
import { call, may } from '../api';
import type { Reply } from '../api';
import { Question } from '../parts/action';
import { useList } from '../parts/asking';
import { Badge, Card, Page } from '../parts/layout';
import { When } from '../parts/links';
import { Table } from '../parts/table';
import { listed } from '../support/goods';
import { LetterForm } from './letter-form';

type Letter = Reply<'POST /v1/admin/inbox'>;

export function NewsPage(): JSX.Element {
  return place.value.rest[0] === 'new' ? <LetterForm /> : <Sent />;
}

function Sent(): JSX.Element {
  const list = useList('GET /v1/admin/inbox', {});
  const write = may('POST /v1/admin/inbox') && <a class="button primary" href={link(['news', 'new'])}>Write news</a>;
  return (
    <Page title="News" about="Letters to many players, which they find in their inbox." actions={write}>
      <Card title="Sent">
        <Table
          of={list}
          rows={list.value?.letters}
          empty="No news has been sent."
          columns={[
            ['Letter', (letter) => <Texts of={letter} />],
            ['To', audienceOf],
            ['Gifts', ({ rewards }) => listed(rewards)],
            ['From', ({ starts_at: at }) => <When at={at} />],
            ['Until', ({ expires_at: at }) => at !== null && <When at={at} />],
            ['State', stateOf],
            ['', (letter) => !hasEnded(letter) && <Withdraw id={letter.id} />, 'end'],
          ]}
        />
      </Card>
    </Page>
  );
}

function Texts({ of: { texts, default_language: first } }: { of: Letter }): JSX.Element {
  return (
    <details class="live-letter">
      <summary><bdi>{texts[first]?.title}</bdi> <span class="hint">{Object.keys(texts).join(', ')}</span></summary>
      {Object.entries(texts).map(([language, { title, body }]) => (
        <blockquote key={language} dir="auto"><h3>{title}</h3>{body}</blockquote>
      ))}
    </details>
  );
}

function Withdraw({ id }: { id: string }): JSX.Element {
  const route = 'DELETE /v1/admin/inbox/{id}';
  return (
    <Question
      label="Withdraw"
      title="Withdraw this letter?"
      class="danger small"
      needs={route}
      done="It is withdrawn."
      run={() => call(route, { id })}
    >
      <p>It leaves every inbox. Gifts that have been claimed stay paid.</p>
    </Question>
  );
}

function audienceOf({ game, tier, platform, existing_only: isForExisting }: Letter): string {
  return [game, tier, platform, isForExisting && 'existing accounts'].filter(Boolean).join(' · ') || 'Everyone';
}

function hasEnded({ expires_at: end }: Letter): boolean {
  return end !== null && end * 1000 <= Date.now();
}

function stateOf(letter: Letter): JSX.Element {
  if (hasEnded(letter)) return <Badge>Ended</Badge>;
  if (letter.starts_at * 1000 > Date.now()) return <Badge tone="info">Scheduled</Badge>;
  return <Badge tone="good">Showing</Badge>;
}
