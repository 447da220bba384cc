import type { Action } from '../controls/actions';
import { add, setAttribute, setData, setShown, setText } from './dom';
import { addIcon } from './icons';
import type { Panel } from './panel';

const SLOW_PING = 150;

function addButton(parent: HTMLElement, action: Action): HTMLElement {
  const button = add(parent, 'button', `round ${action}-button`, `${action}-button`);
  button.tabIndex = -1;
  setData(button, 'action', action);
  return button;
}

/** The ping, and the buttons for the scoreboard and the sound. */
export function cornerButtons(root: HTMLElement): Panel {
  const ping = add(root, 'div', 'ping small', 'ping');
  const corner = add(root, 'div', 'corner');
  const [scoreboard, mute] = [addButton(corner, 'scoreboard'), addButton(corner, 'mute')];
  addIcon(scoreboard, 'scoreboard');
  const showSound = addIcon(mute, 'sound');
  return ({ battle, muted, texts: { t } }) => {
    setAttribute(scoreboard, 'aria-label', t('Scoreboard'));
    setAttribute(mute, 'aria-label', t('Sound on or off'));
    setText(ping, battle.ping === null ? '' : t('{milliseconds} ms', { milliseconds: Math.round(battle.ping) }));
    setData(ping, 'side', (battle.ping ?? 0) > SLOW_PING ? 'foe' : null);
    showSound(muted ? 'muted' : 'sound');
  };
}

/** The stick and the buttons under the thumbs. */
export function thumbControls(root: HTMLElement): Panel {
  const thumbs = add(root, 'div', 'thumbs');
  add(thumbs, 'div', 'stick', 'stick');
  const [fire, reload] = [addButton(thumbs, 'fire'), addButton(thumbs, 'reload')];
  addIcon(fire, 'fire');
  addIcon(reload, 'reload');
  return ({ battle, device, texts: { t } }) => {
    setAttribute(fire, 'aria-label', t('Fire'));
    setAttribute(reload, 'aria-label', t('Reload'));
    setShown(thumbs, device === 'touch' && battle.own !== null);
  };
}
