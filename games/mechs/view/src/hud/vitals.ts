import { clamp, ease } from '../maths/curves';
import { add, setData, setNumber, setShown, setText } from './dom';
import type { Panel } from './panel';

const LOW_HEALTH = 0.3;

/** The health of the viewer, or of whom a replay follows, and the damage that they have dealt. */
export function vitals(root: HTMLElement): Panel {
  const panel = add(root, 'div', 'vitals plate');
  const heading = add(panel, 'div', 'line');
  const name = add(heading, 'span', 'name');
  const health = add(heading, 'span', 'figure', 'health');
  const bar = add(panel, 'div', 'bar');
  const footing = add(panel, 'div', 'line small');
  const spares = add(footing, 'span', '', 'mechs-left');
  const dealt = add(footing, 'span', 'labelled');
  const label = add(dealt, 'span');
  const damage = add(dealt, 'b', '', 'damage-dealt');

  return ({ battle: { own, followed, pilot, hits, watched }, texts: { t } }) => {
    const unit = own ?? followed;
    setShown(panel, unit !== null);
    setText(health, Math.ceil(unit?.health ?? 0));
    setText(damage, Math.round((unit?.pilot ?? pilot)?.damage ?? 0));
    if (!unit) return;
    const share = unit.health / unit.chassis.health;
    const taken = hits.filter(({ victim }) => victim.seat === unit.pilot.seat);
    const justLost = taken.reduce((sum, hit) => sum + hit.damage * ease(0.9, 0.3, hit.age), 0);
    setText(name, watched ? unit.pilot.name : t(unit.chassis.name));
    setText(spares, t('Mechs {left}', { left: unit.pilot.mechsLeft }));
    setText(label, t('Damage'));
    setNumber(bar, 'share', share);
    setNumber(bar, 'trail', clamp(share + justLost / unit.chassis.health));
    setData(panel, 'low', share < LOW_HEALTH);
  };
}
