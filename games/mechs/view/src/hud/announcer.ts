import { fraction } from '../maths/curves';
import { distance } from '../maths/vector';
import { add, setData, setNumber, setShown, setText } from './dom';
import { notice } from './news';
import type { Panel, Readout } from './panel';

export function countdown(root: HTMLElement): Panel {
  const panel = add(root, 'div', 'countdown');
  setText(add(panel, 'div', 'title'), 'Battle begins in');
  const number = add(panel, 'div', 'number', 'countdown');
  const aim = add(panel, 'div');
  return ({ battle: { secondsToStart, wave } }) => {
    setText(aim, wave ? 'Defend the beacons, and outlast every wave' : 'Hold beacons to drain the enemy’s bar');
    setShown(panel, secondsToStart > 0);
    setText(number, Math.ceil(secondsToStart));
    setNumber(number, 'punch', fraction(secondsToStart) ** 6);
  };
}

function advice({ battle: { own, pilot, shells, beacons, lesson, watched }, device, captured }: Readout): string {
  if (lesson || watched) return '';
  if (!own) return pilot?.mechsLeft === 0 ? 'No mechs left · watching your team' : '';
  if (shells.some(({ target }) => target === own.id)) return 'Missiles incoming · find cover';
  const beacon = beacons.find(({ at, radius }) => distance(at, own.position) < radius);
  if (beacon?.contested) return `Beacon ${beacon.name} is contested`;
  if (beacon && beacon.owner !== 'friend') return `Stay to capture beacon ${beacon.name}`;
  return device === 'keyboard' && !captured ? 'Click to aim with the mouse · W A S D to walk' : '';
}

/** One line of news, and one of advice. */
export function announcer(root: HTMLElement): Panel {
  const headline = add(root, 'div', 'notice name', 'notice');
  const hint = add(root, 'div', 'hint', 'hint');
  return (readout) => {
    const news = notice(readout.battle);
    setShown(headline, news !== null);
    setText(hint, advice(readout));
    if (!news) return;
    setText(headline, news.text);
    setData(headline, 'side', news.side);
    setNumber(headline, 'strength', news.opacity);
  };
}
