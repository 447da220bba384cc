/** A form for any part of a file, made from the schema. What does not fit that is shown too, to be put right. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { put, remove, swap } from '../toml/edit';
import { isList, isSame, isTable, itemsAt, keysAt, shown, valueAt } from '../toml/values';
import type { Value } from '../toml/values';
import { liesIn, placeOf } from '../tools';
import { Choice, Faults, faultsAt, Naming, Tool, Typing } from './controls';
import { blankOf, kindOf, recast, shapeOf } from './shapes';
import type { Key, Kind, Schema, Shape } from './shapes';
import { namesFor, parametersAt, suggestFor, unusedName } from './sheet';
import type { At } from './sheet';

type Described = At & { readonly schema: Schema };

interface KeysProps extends At {
  readonly keys: readonly Key[];
  /** Those that are shown elsewhere. */
  readonly except?: readonly (string | undefined)[];
  /** What comes before the first key. */
  readonly children?: ComponentChildren;
}

/** The keys that a table has or needs, and a button for each other that it may have. */
export function Keys({ sheet, path, keys, except = [], children }: KeysProps): JSX.Element {
  const present = keysAt(sheet.root, ...path);
  const unknown = present.filter((name) => !keys.some((key) => key.name === name));
  const all = [...keys, ...unknown.map((name): Key => ({ name, schema: {}, isRequired: false }))];
  const wanted = all.filter(({ name }) => !except.includes(name));
  const isShown = ({ name, isRequired }: Key): boolean => isRequired || present.includes(name);
  const add = ({ name, schema }: Key): void => {
    const [at, shape] = [{ sheet, path: [...path, name] }, shapeOf(sheet.schema, schema)];
    const value = shape.is === 'list' ? [blank({ sheet, path: [...at.path, 0] }, shape.item)] : blank(at, schema);
    sheet.change((file) => put(file, at.path, value));
  };
  return (
    <div class="keys">
      {children}
      {wanted.filter(isShown).map((key) => <Keyed key={key.name} sheet={sheet} path={[...path, key.name]} of={key} />)}
      {!wanted.every(isShown) && (
        <div class="offers">
          {wanted.filter((key) => !isShown(key)).map((key) => (
            <Tool
              key={key.name}
              label={`Add ${placeOf([...path, key.name])}`}
              help={key.schema.description}
              onClick={() => add(key)}
            >
              {`+ ${key.name}`}
            </Tool>
          ))}
        </div>
      )}
      <Faults path={path} of={faultsAt({ sheet, path })} />
    </div>
  );
}

function Keyed({ of: { name, schema, isRequired }, ...at }: At & { of: Key }): JSX.Element {
  const [shape, value] = [shapeOf(at.sheet.schema, schema), valueAt(at.sheet.root, at.path)];
  return (
    <div class={typeof value === 'object' || shape.is === 'list' ? 'key wide' : 'key'} title={helpOf(schema, shape)}>
      <span class="caption">{name}{!isRequired && <Removal {...at} />}</span>
      <Any {...at} schema={schema} />
    </div>
  );
}

function Any({ schema, ...at }: Described): JSX.Element {
  const [shape, value] = [shapeOf(at.sheet.schema, schema), valueAt(at.sheet.root, at.path)];
  if (shape.is === 'list' && (value === undefined || isList(value))) return <List {...at} {...shape} />;
  if (shape.is === 'named' && isTable(value)) return <Named {...at} schema={shape.entry} />;
  if (shape.is === 'table' && isTable(value)) return <div class="box"><Keys {...at} keys={shape.keys} /></div>;
  if (shape.is === 'block' && value !== undefined) return <Block {...at} kinds={shape.kinds} value={value} />;
  if (shape.is === 'call') return <Call {...at} />;
  const options = optionsFor(at, shape);
  return (
    <div class="cell">
      {options
        ? <Choice {...at} options={[...options, ...parametersAt(at)]} />
        : <Typing {...at} isText={shape.is === 'text'} />}
      <Faults path={at.path} of={at.sheet.faults.filter((fault) => liesIn(fault, at.path))} />
    </div>
  );
}

function Block({ kinds, value, ...at }: At & { kinds: readonly Kind[]; value: Value }): JSX.Element {
  const { sheet, path } = at;
  const [kind, tag = 'kind'] = [kindOf(kinds, value), kinds[0]?.tag];
  const choose = (name: Value): void => {
    const chosen = kinds.find((kind) => kind.name === name);
    sheet.change((file) => put(file, path, chosen ? recast(sheet.schema, chosen, value, suggestFor(at)) : name));
  };
  // Only a condition can be a parameter.
  const options = [...kinds.map(({ name }) => name), ...(kinds.some(({ tag }) => !tag) ? parametersAt(at) : [])];
  if (!isTable(value)) {
    return (
      <div class="cell" title={kind?.help}>
        <Choice {...at} options={options} onChoose={choose} />
        <Faults path={path} of={faultsAt(at)} />
      </div>
    );
  }
  const named = { sheet, path: [...path, tag] };
  return (
    <div class="box">
      <Keys {...at} keys={kind?.keys ?? []} except={[tag]}>
        <div class="key" title={kind?.help}>
          <span class="caption">{tag}</span>
          <Choice {...named} options={options} current={kind?.name} onChoose={choose} />
        </div>
        <Faults path={named.path} of={faultsAt(named)} />
      </Keys>
    </div>
  );
}

function List({ item, most, ...at }: At & { item: Schema; most: number }): JSX.Element {
  const { sheet, path } = at;
  const { length } = itemsAt(sheet.root, ...path);
  const end = { sheet, path: [...path, length] };
  return (
    <div class="list">
      {Array.from({ length }, (_, index) => (
        <Item key={index} sheet={sheet} path={[...path, index]} schema={item} index={index} />
      ))}
      <div class="offers">
        <Tool
          label={`Add to ${placeOf(path)}`}
          disabled={length >= most}
          onClick={() => sheet.change((file) => put(file, end.path, blank(end, item)))}
        >
          + another
        </Tool>
      </div>
      <Faults path={path} of={faultsAt(at)} />
    </div>
  );
}

function Item({ index, ...props }: Described & { index: number }): JSX.Element {
  const { sheet, path } = props;
  const [row, isSelected] = [useRef<HTMLDivElement>(null), isSame(path, sheet.selected)];
  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);
  const rise = (): void => sheet.change((file) => swap(file, path.slice(0, -1), index - 1));
  return (
    <div ref={row} class="item" aria-current={isSelected}>
      <Any {...props} />
      <div class="tools">
        <Removal sheet={sheet} path={path} />
        {index > 0 && <Tool label={`Move up ${placeOf(path)}`} onClick={rise}>↑</Tool>}
      </div>
    </div>
  );
}

/** A table whose keys the designer chooses. */
function Named({ schema, ...at }: Described): JSX.Element {
  const { sheet, path } = at;
  const names = keysAt(sheet.root, ...path);
  const fresh = { sheet, path: [...path, unusedName('name', names)] };
  const add = (): void => sheet.change((file) => put(file, fresh.path, blank(fresh, schema)));
  return (
    <div class="list">
      {names.map((name, index) => (
        <div key={index} class="item">
          <Naming sheet={sheet} path={[...path, name]} />
          <Any sheet={sheet} path={[...path, name]} schema={schema} />
          <div class="tools"><Removal sheet={sheet} path={[...path, name]} /></div>
        </div>
      ))}
      <div class="offers"><Tool label={`Add to ${placeOf(path)}`} onClick={add}>+ another</Tool></div>
      <Faults path={path} of={faultsAt(at)} />
    </div>
  );
}

/** An action's name, or a table that also gives it parameters. */
function Call(at: At): JSX.Element {
  const { sheet, path } = at;
  const value = valueAt(sheet.root, path);
  const table = sheet.schema.$defs?.call?.anyOf?.find(({ properties }) => properties) ?? {};
  if (isTable(value)) return <Any {...at} schema={table} />;
  const widen = (): void => sheet.change((file) => put(file, path, { action: shown(value), with: {} }));
  return (
    <div class="cell">
      <Choice {...at} options={[...sheet.actions, ...parametersAt(at)]} />
      <div class="offers"><Tool label={`Add ${placeOf([...path, 'with'])}`} onClick={widen}>+ with</Tool></div>
      <Faults path={path} of={faultsAt(at)} />
    </div>
  );
}

function Removal({ sheet, path }: At): JSX.Element {
  return <Tool label={`Remove ${placeOf(path)}`} onClick={() => sheet.change((file) => remove(file, path))}>×</Tool>;
}

function blank(at: At, schema: Schema): Value {
  return blankOf(at.sheet.schema, schema, String(at.path.at(-1)), suggestFor(at));
}

function optionsFor(at: At, shape: Shape): readonly Value[] | undefined {
  if (shape.is === 'choice') return shape.names;
  if (shape.is === 'flag') return [true, false];
  return shape.is === 'text' ? namesFor(at) : undefined;
}

function helpOf({ description = '' }: Schema, shape: Shape): string {
  if (shape.is === 'time') return `${description} As in 1.5, 1.5s or 1500ms.`.trim();
  const isBounded = shape.is === 'number' && Number.isFinite(shape.most);
  return isBounded ? `${description} From ${shape.least} to ${shape.most}.`.trim() : description;
}
