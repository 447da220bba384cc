import type { Gun } from '../battle/battle';
import { clamp, fade } from '../maths/curves';
import { distance, raised } from '../maths/vector';
import { add, moveTo, Rows, setData, setNumber, setShown, setText } from './dom';
import { metresText, threats, WARNING_SECONDS } from './news';
import type { Threat } from './news';
import type { Panel } from './panel';

/** The crosshair, with the magazines, the range to the target and the hit marker. */
export function crosshair(root: HTMLElement): Panel {
  const sight = add(root, 'div', 'crosshair', 'crosshair');
  const marker = add(sight, 'div', 'hit-marker', 'hit-marker');
  const range = add(sight, 'div', 'range small');
  const magazines = new Rows<Gun>(add(sight, 'div', 'magazines'), 'bar', (bar) => (gun) => {
    setData(bar, 'reloading', gun.reload !== null);
    setNumber(bar, 'share', gun.reload?.share ?? gun.ammo / gun.weapon.magazine);
  });
  return ({ battle: { own, hits }, target, covered, aimPoint, project, texts }) => {
    setShown(sight, own !== null);
    if (!own) return;
    const place = aimPoint && project(aimPoint);
    sight.style.top = place ? `${place.y.toFixed(1)}px` : '';
    const metres = target ? distance(own.position, target.position) : Infinity;
    // The camera sees over cover that the weapons, which are lower, cannot shoot over.
    const blocked = target !== null && covered(target);
    setData(sight, 'side', !blocked && own.guns.some((gun) => gun.weapon.range >= metres) ? 'foe' : null);
    if (blocked) setText(range, texts.t('In cover'));
    else setText(range, target ? metresText(metres, texts) : '');
    magazines.show(own.guns);
    const hit = hits.findLast(({ attacker }) => attacker.own);
    setNumber(marker, 'strength', hit ? fade(hit.age, 0.3) : 0);
    setData(marker, 'critical', hit?.critical ?? false);
  };
}

/** Brackets that close on a target as the missiles lock. */
export function lockBrackets(root: HTMLElement): Panel {
  const brackets = add(root, 'div', 'lock pinned', 'lock');
  const label = add(brackets, 'span', 'small');
  return ({ battle: { lock }, project, texts: { t } }) => {
    const place = lock && project(raised(lock.target.position, lock.target.chassis.height * 0.55));
    setShown(brackets, place !== null);
    if (!lock || !place) return;
    moveTo(brackets, place);
    setNumber(brackets, 'share', lock.progress);
    setData(brackets, 'locked', lock.progress === 1);
    setText(label, lock.progress === 1 ? t('Locked') : t('Locking'));
  };
}

/** A red rim to the screen when hit, and an arc towards each attacker. */
export function damageWarnings(root: HTMLElement): Panel {
  const rim = add(root, 'div', 'rim');
  const arcs = new Rows<Threat>(add(root, 'div'), 'threat', (arc) => ({ age, bearing }) => {
    setNumber(arc, 'bearing', bearing);
    setNumber(arc, 'strength', fade(age, WARNING_SECONDS));
  });
  return ({ battle, viewpoint }) => {
    const { own, hits } = battle;
    const taken = own ? hits.filter(({ victim, age }) => victim.own && age < WARNING_SECONDS) : [];
    const pain = taken.reduce((sum, hit) => sum + (hit.damage / (own?.chassis.health ?? 1)) * fade(hit.age, 0.7), 0);
    setShown(rim, pain > 0);
    setNumber(rim, 'strength', clamp(pain * 8));
    arcs.show(threats(battle, viewpoint.yaw));
  };
}
