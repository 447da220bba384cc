import type { Device, Texts } from 'matchlock/view';
import type { Bay, Hangar } from '../battle/battle';
import { SLOTS } from '../controls/actions';
import { slotHint } from './armament';
import { add, Rows, setData, setShown, setText } from './dom';
import type { Panel } from './panel';
import { paintPortrait } from './portrait';

interface Card extends Bay {
  readonly chosen: boolean;
  readonly device: Device;
  readonly texts: Texts;
}

function bayCard(card: HTMLElement, index: number): (bay: Card) => void {
  setData(card, 'action', SLOTS[index] ?? null);
  const key = add(card, 'kbd');
  const portrait = add(card, 'canvas');
  const name = add(card, 'div', 'name');
  const grade = add(card, 'div', 'small');
  const figures = add(card, 'div', 'small');
  const weapons = add(card, 'div', 'loadout');
  const abilities = add(card, 'div', 'small');
  let painted: string | null = null;
  return ({ chassis, level, extraDamage: percent, spent, chosen, device, texts: { t } }) => {
    if (painted !== chassis.weight) paintPortrait(portrait, chassis);
    painted = chassis.weight;
    const build = { health: chassis.health, speed: Math.round(chassis.speed * 3.6) };
    setText(key, slotHint(device, index));
    setText(name, t(chassis.name));
    if (percent > 0) setText(grade, t('Level {level} · +{percent}% damage', { level, percent }));
    else setText(grade, t('Level {level}', { level }));
    setText(figures, spent ? t('Destroyed') : t('{health} HP · {speed} km/h', build));
    setText(weapons, chassis.weapons.map((weapon) => t(weapon.name)).join(' · '));
    setText(abilities, chassis.abilities.map((ability) => t(ability)).join(' · '));
    card.toggleAttribute('disabled', spent);
    setData(card, 'chosen', chosen && !spent);
  };
}

function prompt({ secondsToWait, secondsToChoose }: Hangar, chosen: boolean, { t }: Texts): string {
  if (chosen) return t('Deploying in {seconds}', { seconds: Math.max(1, Math.ceil(secondsToWait)) });
  return t('Choose your next mech · {seconds}', { seconds: Math.ceil(secondsToChoose) });
}

/** The choice of the next mech after a death. */
export function hangar(root: HTMLElement): Panel {
  const panel = add(root, 'div', 'hangar', 'hangar');
  const cause = add(panel, 'div', 'cause name');
  const title = add(panel, 'div', 'title');
  const cards = new Rows(add(panel, 'div', 'bays'), 'bay plate', bayCard, 'button');
  return ({ battle, chosenBay, device, texts }) => {
    const { t } = texts;
    setShown(panel, battle.hangar !== null);
    if (!battle.hangar) return;
    const death = battle.kills.findLast(({ victim }) => victim.own);
    setText(cause, death ? t('Destroyed by {name}', { name: death.killer.name }) : '');
    setText(title, battle.watched ? t('Waiting for the next mech') : prompt(battle.hangar, chosenBay !== null, texts));
    if (battle.watched) return;
    cards.show(battle.hangar.bays.map((bay, index) => ({ ...bay, chosen: index === chosenBay, device, texts })));
  };
}
