import type { Pilot, Side } from '../battle/battle';
import { add, Rows, setData, setShown, setText } from './dom';
import type { Panel } from './panel';

const COLUMNS = [
  ['Kills', 'kills'],
  ['Damage', 'damage'],
  ['Beacons', 'captures'],
  ['Mechs', 'mechsLeft'],
] as const;

/** One side's pilots, best first. */
export function ranking(pilots: readonly Pilot[], side: Side): Pilot[] {
  return pilots
    .filter((pilot) => pilot.side === side)
    .sort((first, second) => second.kills - first.kills || second.damage - first.damage || first.seat - second.seat);
}

function pilotRow(row: HTMLElement): (pilot: Pilot) => void {
  const name = add(add(row, 'td'), 'div', 'name');
  const cells = COLUMNS.map(([, field]) => ({ field, cell: add(row, 'td') }));
  return (pilot) => {
    setText(name, pilot.name);
    setData(name, 'bot', pilot.bot);
    setData(row, 'own', pilot.own);
    setData(row, 'out', pilot.mechsLeft === 0);
    for (const { field, cell } of cells) setText(cell, pilot[field]?.toFixed(0) ?? '–');
  };
}

export function scoreboard(root: HTMLElement): Panel {
  const board = add(root, 'div', 'scoreboard plate', 'scoreboard');
  const teams = ([['friend', 'Allies'], ['foe', 'Enemies']] as const).map(([side, title]) => {
    const table = add(board, 'table');
    setData(table, 'side', side);
    const head = add(add(table, 'thead'), 'tr');
    for (const heading of [title, ...COLUMNS.map(([label]) => label)]) setText(add(head, 'th', 'small'), heading);
    return { side, table, rows: new Rows(add(table, 'tbody'), '', pilotRow, 'tr') };
  });
  return ({ battle, scoreboard: shown }) => {
    setShown(board, shown);
    if (!shown) return;
    for (const { side, table, rows } of teams) {
      // A wave's seats pass from mech to mech, so their scores are nobody's.
      setShown(table, side === 'friend' || !(battle.wave ?? battle.lesson));
      rows.show(ranking(battle.pilots, side));
    }
  };
}
