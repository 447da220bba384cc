import type { Texts } from 'matchlock/view';
import type { Pilot, Side } from '../battle/battle';
import { add, Rows, setData, setShown, setText } from './dom';
import type { Panel } from './panel';

const COLUMNS = ['kills', 'damage', 'captures', 'mechsLeft'] as const;

/** One side's pilots, best first. */
export function ranking(pilots: readonly Pilot[], side: Side): Pilot[] {
  return pilots
    .filter((pilot) => pilot.side === side)
    .sort((first, second) => second.kills - first.kills || second.damage - first.damage || first.seat - second.seat);
}

function headingsOf(side: Side, { t }: Texts): string[] {
  return [side === 'friend' ? t('Allies') : t('Enemies'), t('Kills'), t('Damage'), t('Beacons'), t('Mechs')];
}

function pilotRow(row: HTMLElement): (item: { pilot: Pilot; texts: Texts }) => void {
  const name = add(add(row, 'td'), 'div', 'name');
  const cells = COLUMNS.map((field) => ({ field, cell: add(row, 'td') }));
  return ({ pilot, texts: { t } }) => {
    setText(name, pilot.name);
    setData(name, 'bot', pilot.bot && t('Bot'));
    setData(row, 'own', pilot.own);
    setData(row, 'out', pilot.mechsLeft === 0);
    for (const { field, cell } of cells) setText(cell, pilot[field]?.toFixed(0) ?? '–');
  };
}

export function scoreboard(root: HTMLElement): Panel {
  const board = add(root, 'div', 'scoreboard plate', 'scoreboard');
  const teams = (['friend', 'foe'] as const).map((side) => {
    const table = add(board, 'table');
    setData(table, 'side', side);
    const head = add(add(table, 'thead'), 'tr');
    const headings = new Rows<string>(head, 'small', (cell) => (heading) => setText(cell, heading), 'th');
    return { side, table, headings, rows: new Rows(add(table, 'tbody'), '', pilotRow, 'tr') };
  });
  return ({ battle, scoreboard: shown, texts }) => {
    setShown(board, shown);
    if (!shown) return;
    for (const { side, table, headings, rows } of teams) {
      // A wave's seats pass from mech to mech, so their scores are nobody's.
      setShown(table, side === 'friend' || !(battle.wave ?? battle.lesson));
      headings.show(headingsOf(side, texts));
      rows.show(ranking(battle.pilots, side).map((pilot) => ({ pilot, texts })));
    }
  };
}
