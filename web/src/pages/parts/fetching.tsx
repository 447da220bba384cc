/** What a page asks the server for while it is shown. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Problem } from '../../sdk/problem';
import { later, t } from '../texts';
import { Alert } from './alert';

export interface Fetched<Value> {
  readonly value: Value | null;
  readonly problem: Problem | null;
  readonly again: () => void;
}

/** Fetches anew when `subject` or `revision` changes. Meanwhile the old value stays, if it is of the same subject. */
export function useFetched<Value>(fetch: () => Promise<Value>, subject: string, revision: unknown = 0): Fetched<Value> {
  const [found, setFound] = useState<{ subject: string; value: Value } | null>(null);
  const [problem, setProblem] = useState<Problem | null>(null);
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let isWanted = true;
    fetch().then((value) => {
      if (!isWanted) return;
      setFound({ subject, value });
      setProblem(null);
    }, (error: unknown) => {
      if (isWanted) setProblem(Problem.from(error, later('This could not be loaded')));
    });
    return () => (isWanted = false);
  }, [subject, revision, tries]);
  return { value: found?.subject === subject ? found.value : null, problem, again: () => setTries(tries + 1) };
}

/** Stands in for what has not arrived. */
export function Pending({ of: { value, problem, again } }: { of: Fetched<unknown> }): JSX.Element | null {
  if (problem) return <Alert problem={problem} onRetry={again} />;
  return value === null ? <div class="spinner" role="status" aria-label={t('Loading')} /> : null;
}

const PAGE_SIZE = 20;

export interface Paging {
  readonly limit: number;
  readonly cursor: string | undefined;
}

export interface Paged<Page> extends Fetched<Page> {
  readonly onPrevious: (() => void) | null;
  readonly onNext: (() => void) | null;
}

/** One page of a list at a time. */
export function usePaged<Page extends { readonly next_cursor: string | null }>(
  fetch: (paging: Paging) => Promise<Page>,
  subject: string,
  revision?: unknown,
): Paged<Page> {
  const [trail, setTrail] = useState({ subject, cursors: [] as readonly string[] });
  const cursors = trail.subject === subject ? trail.cursors : [];
  const page = useFetched(() => fetch({ limit: PAGE_SIZE, cursor: cursors.at(-1) }), subject, [
    revision,
    cursors.length,
  ].join());
  const next = page.value?.next_cursor;
  const turnTo = (to: readonly string[]) => () => setTrail({ subject, cursors: to });
  return {
    ...page,
    onPrevious: cursors.length > 0 ? turnTo(cursors.slice(0, -1)) : null,
    onNext: next ? turnTo([...new Set([...cursors, next])]) : null,
  };
}

interface ListProps {
  readonly of: Paged<unknown>;
  /** What to say if there are no rows. */
  readonly empty: string;
  readonly children: readonly ComponentChildren[] | undefined;
}

export function PagedList({ of: list, empty, children: rows }: ListProps): JSX.Element {
  const turn = (words: string, onClick: (() => void) | null): JSX.Element => (
    <button type="button" class="button" aria-disabled={!onClick} onClick={() => onClick?.()}>{words}</button>
  );
  return (
    <>
      <Pending of={list} />
      {rows?.length === 0 ? <p class="empty">{empty}</p> : <ul class="rows">{rows}</ul>}
      {(list.onPrevious ?? list.onNext) && (
        <div class="paging">{turn(t('Previous'), list.onPrevious)}{turn(t('Next'), list.onNext)}</div>
      )}
    </>
  );
}
