import { clamp, ease } from '../maths/curves';
import { add, setData, setNumber, setShown, setText } from './dom';
import type { Panel } from './panel';

const LOW_HEALTH = 0.3;

/** The viewer's health, and the damage that they have dealt. */
export function vitals(root: HTMLElement): Panel {
  const panel = add(root, 'div', 'vitals plate');
  const heading = add(panel, 'div', 'line');
  const name = add(heading, 'span', 'name');
  const health = add(heading, 'span', 'figure', 'health');
  const bar = add(panel, 'div', 'bar');
  const footing = add(panel, 'div', 'line small');
  const spares = add(footing, 'span', '', 'mechs-left');
  const dealt = add(footing, 'span');
  setText(add(dealt, 'span'), 'Damage ');
  const damage = add(dealt, 'b', '', 'damage-dealt');

  return ({ battle: { own, pilot, hits } }) => {
    setShown(panel, own !== null);
    setText(health, Math.ceil(own?.health ?? 0));
    setText(damage, Math.round(pilot?.damage ?? 0));
    if (!own) return;
    const share = own.health / own.chassis.health;
    const justLost = hits.reduce((sum, hit) => sum + (hit.victim.own ? hit.damage * ease(0.9, 0.3, hit.age) : 0), 0);
    setText(name, own.chassis.name);
    setText(spares, `Mechs ${String(own.pilot.mechsLeft)}`);
    setNumber(bar, 'share', share);
    setNumber(bar, 'trail', clamp(share + justLost / own.chassis.health));
    setData(panel, 'low', share < LOW_HEALTH);
  };
}
