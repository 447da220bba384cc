import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { LiveMatch } from '../sdk/live';
import { readingsOf } from './readings';
import type { Sample } from './readings';
import { t } from './texts';
import { measureOf } from './wording';

/** Milliseconds between samples. Rates are taken over all that are kept. */
const PERIOD = 250;
const SAMPLES = 9;
const DELAYS = [0, 50, 150, 300];
const LOSSES = [0, 2, 5, 20];

/** What the link measures, and switches that make it worse for as long as this is open. */
export function NetworkOverlay({ match, onClose }: { match: LiveMatch; onClose: () => void }): JSX.Element {
  const [samples, setSamples] = useState<readonly Sample[]>([]);
  const [roundTripMs, setRoundTripMs] = useState(0);
  const [lossPercent, setLossPercent] = useState(0);

  useEffect(() => {
    if (document.pointerLockElement) document.exitPointerLock();
    return match.watch(PERIOD, (statistics) => {
      setSamples((kept) => [...kept, { statistics, at: performance.now() }].slice(-SAMPLES));
    });
  }, [match]);

  useEffect(() => {
    match.impair({ roundTripMs, lossPercent });
    return () => match.impair({ roundTripMs: 0, lossPercent: 0 });
  }, [match, roundTripMs, lossPercent]);

  const [first, last] = [samples[0], samples.at(-1)];
  return (
    // A click leaves the focus where it is, or the game's keys would go on pressing the button.
    <section class="network" aria-label={t('Network')} onMouseDown={(event) => event.preventDefault()}>
      <header>
        <h2>{match.local ? t('Local') : (last?.statistics.transport ?? t('No link'))}</h2>
        <button type="button" aria-label={t('Close')} onClick={onClose}>×</button>
      </header>
      <dl>
        {first && last && readingsOf(first, last).map(({ label, value, poor }) => (
          <div key={label} data-poor={poor}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Switch label={t('Add delay')} unit="millisecond" steps={DELAYS} chosen={roundTripMs} onChoose={setRoundTripMs} />
      <Switch label={t('Add loss')} unit="percent" steps={LOSSES} chosen={lossPercent} onChoose={setLossPercent} />
    </section>
  );
}

interface SwitchProps {
  readonly label: string;
  readonly unit: string;
  readonly steps: readonly number[];
  readonly chosen: number;
  readonly onChoose: (step: number) => void;
}

function Switch({ label, unit, steps, chosen, onChoose }: SwitchProps): JSX.Element {
  return (
    <div class="switch" role="group" aria-label={label}>
      <span>{label}</span>
      {steps.map((step) => (
        <button key={step} type="button" aria-pressed={step === chosen} onClick={() => onChoose(step)}>
          {step === 0 ? t('Off') : measureOf(step, unit)}
        </button>
      ))}
    </div>
  );
}
