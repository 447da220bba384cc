import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Game, ReplaySummary } from '../../sdk/services';
import type { Search } from '../address';
import type { Model } from '../model';
import { replace } from '../navigation';
import { Select } from '../parts/form';
import { t } from '../texts';
import { titleOf } from '../wording';

interface Props {
  readonly model: Model;
  readonly game: Game;
  readonly search: Search;
  readonly found: readonly ReplaySummary[];
}

/** It offers the players and highlights of the replays that it has seen. A profile leads to anyone else's. */
export function SearchForm({ model, game, search, found }: Props): JSX.Element {
  const seen = useRef({ players: new Map<string, string>(), highlights: new Set<string>() }).current;
  for (const { players, highlight_kinds } of found) {
    for (const { player_id, name } of players) seen.players.set(player_id, name);
    for (const kind of highlight_kinds) seen.highlights.add(kind);
  }
  const own = model.client.playerId.value;
  const modes = game.modes.filter(({ local }) => !local);
  const set = (criterion: keyof Search, value: string): void => {
    const criteria = Object.entries({ ...search, [criterion]: value }).filter(([, wanted]) => wanted);
    replace({ page: 'replays', search: Object.fromEntries(criteria) });
  };
  const select = (criterion: keyof Search, label: string, known: Iterable<[string, string]>): JSX.Element | null => {
    const [value = '', options] = [search[criterion], new Map([['', t('Any')], ...known])];
    if (!options.has(value)) options.set(value, value);
    if (options.size === 1) return null;
    return <Select label={label} options={options} value={value} onChoose={(to) => set(criterion, to)} />;
  };
  const day = (criterion: 'from' | 'to'): JSX.Element => (
    <label class="field">
      <span class="caption">{criterion === 'from' ? t('From') : t('To')}</span>
      <input
        type="date"
        value={search[criterion] ?? ''}
        onChange={(event) => set(criterion, event.currentTarget.value)}
      />
    </label>
  );
  const you: [string, string][] = own === null ? [] : [[own, t('You')]];
  return (
    <div class="search" role="search">
      {select('player', t('Player'), [...you, ...seen.players, ...you])}
      {select('mode', t('Mode'), titled(modes.map(({ name }) => name)))}
      {select('map', t('Map'), titled(modes.flatMap(({ map }) => map ?? [])))}
      {select('highlight', t('Highlight'), titled(seen.highlights))}
      {day('from')}
      {day('to')}
      {own !== null && select('pinned', t('Pins'), [['yes', t('Pinned by you')]])}
    </div>
  );
}

function titled(names: Iterable<string>): [string, string][] {
  return [...names].map((name) => [name, titleOf(name)]);
}
