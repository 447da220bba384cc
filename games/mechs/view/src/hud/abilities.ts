import { abilityWidget } from 'matchlock/ability';
import type { AbilityReading } from 'matchlock/ability';
import type { Device, Texts } from 'matchlock/view';
import { ABILITY_SLOTS } from '../controls/actions';
import { add, Rows, setData, setText } from './dom';
import { addIcon, isIconName } from './icons';
import type { Panel } from './panel';

const HINTS: Readonly<Record<Device, readonly string[]>> = { keyboard: ['Q', 'E'], gamepad: ['A', 'B'], touch: [] };

interface Card {
  readonly reading: AbilityReading;
  readonly device: Device;
}

function abilityCard(card: HTMLElement, slot: number): (item: Card) => void {
  setData(card, 'action', ABILITY_SLOTS[slot] ?? null);
  const key = add(card, 'kbd');
  const show = abilityWidget(card, (holder, name) => addIcon(holder, isIconName(name) ? name : 'bolt'));
  return ({ reading, device }) => {
    setText(key, HINTS[device][slot] ?? '');
    show(reading);
  };
}

function translated({ name, state, parts }: AbilityReading, { t }: Texts): AbilityReading {
  const labelled = parts.map((part) => ('label' in part ? { ...part, label: t(part.label) } : part));
  return { name: t(name), state, parts: labelled };
}

/** A card for each ability, which is also its button on a touch screen. */
export function abilities(root: HTMLElement): Panel {
  const cards = new Rows(add(root, 'div', 'abilities', 'abilities'), 'ability-card plate', abilityCard);
  return ({ battle, device, texts }) => {
    cards.show((battle.own?.abilities ?? []).map((reading) => ({ reading: translated(reading, texts), device })));
  };
}
