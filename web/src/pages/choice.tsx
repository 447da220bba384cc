import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { titleOf } from './wording';

interface Props<Option> {
  readonly label: string;
  readonly options: readonly Option[];
  readonly chosen: Option | null;
  /** By default an option is its own name. */
  readonly nameOf?: (option: Option) => string;
  /** A few words to go beside an option's name. */
  readonly noteOf?: (option: Option) => string;
  readonly onChoose: (option: Option) => void;
}

/** A row of options, of which one is chosen. */
export function Choice<Option extends string>(props: Props<Option>): JSX.Element {
  const { label, options, chosen, nameOf = titleOf, noteOf, onChoose } = props;
  const group = useId();
  return (
    <fieldset class="choice" aria-label={label}>
      <legend class="caption">{label}</legend>
      <div>
        {options.map((option) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === chosen} onChange={() => onChoose(option)} />
            <span>
              {nameOf(option)}
              {noteOf && <small>{noteOf(option)}</small>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
