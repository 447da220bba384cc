import type { JSX } from 'preact';
import { go, place } from '../address';
import { Filters, Page, Tabs } from '../parts/layout';
import { Export } from './export';
import { Performance } from './performance';
import { Players } from './players';
import { Comparison, Days, scope } from './scope';
import { Tutorial } from './tutorial';
import { ModeChoice, Wins } from './wins';

const TOPICS = [
  ['players', 'Players', Players],
  ['tutorial', 'Tutorial', Tutorial],
  ['wins', 'Win rates', Wins],
  ['performance', 'Performance', Performance],
  ['export', 'Export', Export],
] as const;

export function Charts(): JSX.Element {
  const [topic, , Topic] = TOPICS.find(([path]) => path === place.value.rest[0]) ?? TOPICS[0];
  const tabs = TOPICS.map(([path, title]) => [path, title] as const);
  return (
    <Page title="Charts">
      <div class="analytics">
        <Tabs of={tabs} current={topic} onChoose={(path) => go(['charts', path], scope())} />
        <Filters>
          <Days />
          {topic === 'wins' && <ModeChoice />}
          {topic !== 'export' && <Comparison />}
        </Filters>
        <Topic />
      </div>
    </Page>
  );
}
