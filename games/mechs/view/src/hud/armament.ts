import type { Device, Texts } from 'matchlock/view';
import type { Gun } from '../battle/battle';
import { SLOTS } from '../controls/actions';
import { add, Rows, setData, setNumber, setText } from './dom';
import { addIcon } from './icons';
import type { Panel } from './panel';

const PAD_BUTTONS = ['LT', 'LB', 'RB'];

/** The control that works a slot on a device. */
export function slotHint(device: Device, slot: number): string {
  return { keyboard: String(slot + 1), gamepad: PAD_BUTTONS[slot] ?? '', touch: '' }[device];
}

interface Card {
  readonly gun: Gun;
  readonly locked: boolean;
  readonly device: Device;
  readonly texts: Texts;
}

function weaponCard(card: HTMLElement, slot: number): (item: Card) => void {
  setData(card, 'action', SLOTS[slot] ?? null);
  const key = add(card, 'kbd');
  const showIcon = addIcon(card, 'cannon');
  const ammo = add(card, 'span', 'figure', 'ammo');
  const name = add(card, 'span', 'small');
  const bar = add(card, 'div', 'bar');
  return ({ gun, locked, device, texts: { t } }) => {
    const idle = gun.weapon.needsLock && !locked && !gun.reload;
    setText(key, slotHint(device, slot));
    showIcon(gun.weapon.look);
    setText(ammo, gun.ammo);
    if (idle) setText(name, t('No lock'));
    else setText(name, gun.reload ? t('Reloading') : t(gun.weapon.name));
    setData(card, 'idle', idle);
    setData(card, 'reloading', gun.reload !== null);
    setNumber(bar, 'share', gun.reload?.share ?? gun.ammo / gun.weapon.magazine);
  };
}

/** A card for each weapon, which is also its trigger on a touch screen. */
export function armament(root: HTMLElement): Panel {
  const cards = new Rows(add(root, 'div', 'armament', 'weapons'), 'weapon plate', weaponCard);
  return ({ battle, device, texts }) => {
    const locked = battle.lock?.progress === 1;
    cards.show((battle.own?.guns ?? []).map((gun) => ({ gun, locked, device, texts })));
  };
}
