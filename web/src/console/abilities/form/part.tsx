/** The form for one part of a file: a state, an action, or all that is neither. */
import type { JSX } from 'preact';
import { removePart } from '../references';
import { put } from '../toml/edit';
import { isSame, isTable, keysAt, valueAt } from '../toml/values';
import type { Path } from '../toml/values';
import { liesIn, placeOf } from '../tools';
import type { Fault } from '../tools';
import { Naming, Tool } from './controls';
import { Keys } from './fields';
import { blankOf, shapeOf } from './shapes';
import type { Key, Schema } from './shapes';
import { unusedName } from './sheet';
import type { Sheet } from './sheet';
import './form.css';

const SORTS = [['states', 'state'], ['actions', 'action']] as const;

interface Props {
  readonly sheet: Sheet;
  readonly onSelect: (path: Path) => void;
}

/** The state or action that a fault lies in, or else the path of the whole file. */
export function partOf(root: Sheet['root'] | undefined, fault: Fault): Path {
  const parts = SORTS.flatMap(([table]) => keysAt(root, table).map((name) => [table, name]));
  return parts.find((part) => liesIn(fault, part)) ?? [];
}

export function Part({ sheet, onSelect }: Props): JSX.Element {
  const wanted = sheet.selected.slice(0, 2);
  const path = valueAt(sheet.root, wanted) === undefined ? [] : wanted;
  const [table, sort] = SORTS.find(([name]) => name === path[0]) ?? [];
  const drop = (): void => sheet.change((file) => removePart(file, path));
  return (
    <>
      <Parts sheet={sheet} onSelect={onSelect} current={path} />
      {table && (
        <div class="part-name">
          <span class="caption">{sort}</span>
          <Naming key={placeOf(path)} sheet={sheet} path={path} onRenamed={(name) => onSelect([table, name])} />
          <button type="button" class="button small danger" onClick={drop}>Remove {sort}</button>
        </div>
      )}
      <Keys
        key={placeOf(path)}
        sheet={sheet}
        path={path}
        keys={keysOf(sheet, table ? entryOf(sheet, table) : sheet.schema)}
        except={table ? [] : SORTS.map(([name]) => name)}
      />
    </>
  );
}

function Parts({ sheet, onSelect, current }: Props & { current: Path }): JSX.Element {
  const chip = (path: Path, name: string): JSX.Element => (
    <button
      key={name}
      type="button"
      class={sheet.faults.some((fault) => isSame(partOf(sheet.root, fault), path)) ? 'chip bad' : 'chip'}
      aria-pressed={isSame(path, current)}
      onClick={() => onSelect(path)}
    >
      {name}
    </button>
  );
  const add = (table: string, sort: string): void => {
    const path = [table, unusedName(sort, table === 'actions' ? sheet.actions : keysAt(sheet.root, table))];
    sheet.change((file) => put(file, path, blankOf(sheet.schema, entryOf(sheet, table), sort, () => undefined)));
    onSelect(path);
  };
  return (
    <nav class="parts" aria-label="Parts">
      <div>{chip([], 'General')}</div>
      {SORTS.map(([table, sort]) => (
        <div key={table}>
          {keysAt(sheet.root, table).map((name) => chip([table, name], name))}
          <Tool
            label={`New ${sort}`}
            disabled={!isTable(valueAt(sheet.root, [table]) ?? {})}
            onClick={() => add(table, sort)}
          >
            {`+ ${sort}`}
          </Tool>
        </div>
      ))}
    </nav>
  );
}

function entryOf({ schema }: Sheet, table: string): Schema {
  return schema.properties?.[table]?.additionalProperties || {};
}

function keysOf(sheet: Sheet, schema: Schema): readonly Key[] {
  const shape = shapeOf(sheet.schema, schema);
  return shape.is === 'table' ? shape.keys : [];
}
