import type { Action } from '../controls/actions';
import { add, setData, setShown, setText } from './dom';
import { addIcon } from './icons';
import type { Panel } from './panel';

const SLOW_PING = 150;

function addButton(parent: HTMLElement, action: Action, label: string): HTMLElement {
  const button = add(parent, 'button', `round ${action}-button`, `${action}-button`);
  button.ariaLabel = label;
  button.tabIndex = -1;
  setData(button, 'action', action);
  return button;
}

/** The ping, and the buttons for the scoreboard and the sound. */
export function cornerButtons(root: HTMLElement): Panel {
  const ping = add(root, 'div', 'ping small', 'ping');
  const corner = add(root, 'div', 'corner');
  addIcon(addButton(corner, 'scoreboard', 'Scoreboard'), 'scoreboard');
  const showSound = addIcon(addButton(corner, 'mute', 'Sound on or off'), 'sound');
  return ({ battle, muted }) => {
    setText(ping, battle.ping === null ? '' : `${battle.ping.toFixed(0)} ms`);
    setData(ping, 'side', (battle.ping ?? 0) > SLOW_PING ? 'foe' : null);
    showSound(muted ? 'muted' : 'sound');
  };
}

/** The stick and the buttons under the thumbs. */
export function thumbControls(root: HTMLElement): Panel {
  const thumbs = add(root, 'div', 'thumbs');
  add(thumbs, 'div', 'stick', 'stick');
  addIcon(addButton(thumbs, 'fire', 'Fire'), 'fire');
  addIcon(addButton(thumbs, 'reload', 'Reload'), 'reload');
  return ({ battle, device }) => {
    setShown(thumbs, device === 'touch' && battle.own !== null);
  };
}
