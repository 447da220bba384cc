import type { Device } from 'matchlock/view';
import type { Bay, Hangar } from '../battle/battle';
import { SLOTS } from '../controls/actions';
import { slotHint } from './armament';
import { add, Rows, setData, setShown, setText } from './dom';
import type { Panel } from './panel';
import { paintPortrait } from './portrait';

interface Card extends Bay {
  readonly chosen: boolean;
  readonly device: Device;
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
  return ({ chassis, level, extraDamage, spent, chosen, device }) => {
    if (name.textContent !== chassis.name) paintPortrait(portrait, chassis);
    setText(key, slotHint(device, index));
    setText(name, chassis.name);
    setText(grade, `Level ${String(level)}${extraDamage > 0 ? ` · +${String(extraDamage)}% damage` : ''}`);
    setText(figures, spent ? 'Destroyed' : `${String(chassis.health)} HP · ${(chassis.speed * 3.6).toFixed(0)} km/h`);
    setText(weapons, chassis.weapons.map((weapon) => weapon.name).join(' · '));
    setText(abilities, chassis.abilities.join(' · '));
    card.toggleAttribute('disabled', spent);
    setData(card, 'chosen', chosen && !spent);
  };
}

function prompt({ secondsToWait, secondsToChoose }: Hangar, chosen: boolean): string {
  if (chosen) return `Deploying in ${String(Math.max(1, Math.ceil(secondsToWait)))}`;
  return `Choose your next mech · ${String(Math.ceil(secondsToChoose))}`;
}

/** The choice of the next mech after a death. */
export function hangar(root: HTMLElement): Panel {
  const panel = add(root, 'div', 'hangar', 'hangar');
  const cause = add(panel, 'div', 'cause name');
  const title = add(panel, 'div', 'title');
  const cards = new Rows(add(panel, 'div', 'bays'), 'bay plate', bayCard, 'button');
  return ({ battle, chosenBay, device }) => {
    setShown(panel, battle.hangar !== null);
    if (!battle.hangar) return;
    const death = battle.kills.findLast(({ victim }) => victim.own);
    setText(cause, death ? `Destroyed by ${death.killer.name}` : '');
    setText(title, battle.watched ? 'Waiting for the next mech' : prompt(battle.hangar, chosenBay !== null));
    if (battle.watched) return;
    cards.show(battle.hangar.bays.map((bay, index) => ({ ...bay, chosen: index === chosenBay, device })));
  };
}
