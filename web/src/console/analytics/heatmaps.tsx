/** Where units go and where they die, from the stored replays. */
import type { JSX } from 'preact';
import { place, refine } from '../address';
import { game } from '../api';
import { count, span } from '../format';
import { Select } from '../parts/action';
import { Pending, useReply } from '../parts/asking';
import { Card, Columns, Empty, Filters, Page } from '../parts/layout';
import { HeatPicture, sum } from './heat-picture';
import type { Kind } from './heat-picture';
import { releaseOption } from './scope';
import { ModeChoice } from './wins';

type Options = readonly (readonly [value: string, name: string])[];

const TITLES: Record<Kind, string> = { presence: 'Presence', deaths: 'Deaths' };
const KINDS = ['presence', 'deaths'] as const;
const MATCHES = [['', 'Newest 20'], ['1', 'Newest'], ['50', 'Newest 50'], ['200', 'Newest 200']] as const;

export function Heatmaps(): JSX.Element {
  const { query } = place.value;
  const modes = (game.value?.modes ?? []).filter(({ local }) => !local);
  const maps = [...new Set(modes.flatMap(({ map }) => map ?? []))];
  const teams = Array.from({ length: Math.max(0, ...modes.map((mode) => mode.teams.length)) }, (_, team) => `${team}`);
  const releases = useReply('GET /v1/admin/analytics/comparisons', {}).value?.releases.map(releaseOption) ?? [];
  const choice = (label: string, name: string, options: Options): JSX.Element => (
    <Select label={label} options={options} value={query[name] ?? ''} onChoose={(it) => refine({ [name]: it })} />
  );
  const [heat, other] = [<Heat key={0} release={query.release} />, query.with && <Heat key={1} release={query.with} />];
  return (
    <Page title="Heatmaps" about="Where units spend their time, and where they die, in the replays that are kept.">
      <div class="analytics">
        <Filters>
          {maps.length > 1 && choice('Map', 'map', [['', 'Last played'], ...maps.map((map) => [map, map] as const)])}
          <ModeChoice />
          {choice('Team', 'team', [['', 'All'], ...teams.map((team) => [team, `Team ${team}`] as const)])}
          {choice('Matches', 'matches', MATCHES)}
          {choice('Release', 'release', [['', 'Any'], ...releases])}
          {releases.length > 1 && choice('Compare with', 'with', [['', 'Nothing'], ...releases])}
        </Filters>
        <Columns>{other ? [heat, other].map((side, at) => <div key={at} class="side">{side}</div>) : heat}</Columns>
      </div>
    </Page>
  );
}

function Heat({ release }: { release: string | undefined }): JSX.Element {
  const { map, mode, team, matches } = place.value.query;
  const request = { map, mode, release, team: team ? Number(team) : undefined, matches: Number(matches) || undefined };
  const heatmap = useReply('GET /v1/admin/heatmap', request);
  if (!heatmap.value) return <Pending of={heatmap} />;
  const { grid, cut_short, left_out, ...found } = heatmap.value;
  const suffix = release ? `, release ${release.slice(0, 8)}` : '';
  const faults = left_out.length > 0 && `${count(left_out.length)} left out, such as ${left_out[0]}.`;
  if (!grid) {
    const cause = faults || 'No finished match has a replay that fits. One appears a moment after its match ends.';
    return <Card title={`Nothing to draw${suffix}`}><Empty>{cause}</Empty></Card>;
  }
  const about = {
    presence: [found.map, found.matches === 1 ? '1 match' : `${found.matches} matches`, span(found.seconds)],
    deaths: [found.map, `${count(sum(grid.deaths))} in all`],
  };
  return (
    <>
      {KINDS.map((kind) => (
        <Card key={kind} title={TITLES[kind] + suffix} about={about[kind].filter(Boolean).join(' · ')}>
          <HeatPicture grid={grid} kind={kind} />
          {kind === 'presence' && cut_short && <p class="hint">The server had no time to read more matches.</p>}
          {kind === 'presence' && faults && <p class="hint">{faults}</p>}
        </Card>
      ))}
    </>
  );
}
