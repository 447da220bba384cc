import type { JSX } from 'preact';
import { CAPS, tiersUpTo } from '../../../sdk/quality/tiers';
import type { Tier } from '../../../sdk/view';
import { Choice } from '../../choice';
import type { Model } from '../../model';
import { Panel } from '../../parts/panel';
import { later, t } from '../../texts';
import { listOf, numberOf, tierName, titleOf } from '../../wording';

const MEANINGS: Record<Tier, string> = { uld: later('Fastest'), ld: later('Balanced'), hd: later('Sharpest') };

/** Offers only what the server allows this device. */
export function QualityPanel({ model }: { model: Model }): JSX.Element {
  const [limit, allowance, { tier, fps }] = [model.limit.value, model.allowance.value, model.preferences];
  const caps = CAPS.filter((cap) => cap <= limit.fps);
  const most = { tier: tierName(limit.tier), fps: limit.fps };
  return (
    <Panel title={t('Graphics')}>
      <Choice
        label={t('Quality')}
        options={tiersUpTo(limit.tier)}
        chosen={allowance.tier}
        nameOf={tierName}
        noteOf={(option) => t(MEANINGS[option])}
        onChoose={(to) => (tier.value = to)}
      />
      <Choice
        label={t('Frames a second')}
        options={caps.map(String)}
        chosen={String(allowance.fps)}
        nameOf={(option) => numberOf(Number(option))}
        onChoose={(to) => (fps.value = to)}
      />
      {(limit.tier !== 'hd' || caps.length < CAPS.length) && (
        <p class="note">{t('This device is limited to {tier} at {fps} frames a second.', most)}</p>
      )}
      {limit.off.length > 0 && (
        <p class="note">{t('Switched off on this device: {features}', { features: listOf(limit.off.map(titleOf)) })}</p>
      )}
    </Panel>
  );
}
