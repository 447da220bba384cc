/** One run, with its failures first. */
import type { JSX } from 'preact';
import { link } from '../address';
import { span } from '../format';
import { Pending, useReply } from '../parts/asking';
import { Figures, Page } from '../parts/layout';
import { When } from '../parts/links';
import { titleOf } from './runs';
import { Scenario } from './scenario';

export function Run({ id }: { id: string }): JSX.Element {
  const run = useReply('GET /v1/admin/playtests/{id}', { id });
  const back = <a class="button" href={link(['playtests'])}>All runs</a>;
  if (!run.value) return <Page title="Play test" actions={back}><Pending of={run} /></Page>;
  const { summary, scenarios, files } = run.value;
  const { passed, failed, not_run: notRun, seconds } = summary;
  const ordered = scenarios.toSorted((a, b) => Number(a.verdict === 'passed') - Number(b.verdict === 'passed'));
  const about = <>Sent by <bdi>{summary.operator}</bdi> on <When at={summary.reported_at} /></>;
  return (
    <Page title={titleOf(summary)} about={about} actions={back}>
      <Figures of={[['Passed', passed], ['Failed', failed], ['Not run', notRun], ['Took', span(seconds)]]} />
      <div class="playtest">
        {ordered.map((scenario, index) => <Scenario key={index} run={id} files={files} scenario={scenario} />)}
      </div>
    </Page>
  );
}
