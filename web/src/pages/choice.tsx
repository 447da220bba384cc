import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { titleOf } from './wording';

interface Props<Option> {
  readonly label: string;
  readonly options: readonly Option[];
  readonly chosen: Option | null;
  readonly onChoose: (option: Option) => void;
}

/** A row of options, of which one is chosen. */
export function Choice<Option extends string>({ label, options, chosen, onChoose }: Props<Option>): JSX.Element {
  const group = useId();
  return (
    <fieldset class="choice">
      <legend class="caption">{label}</legend>
      <div>
        {options.map((option) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === chosen} onChange={() => onChoose(option)} />
            <span>{titleOf(option)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
