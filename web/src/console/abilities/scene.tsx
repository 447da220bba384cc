/** The fields that say what happens to the unit of the timeline. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Scene } from './tools';

export const FIRST_SCENE: Scene = {
  length: 20,
  presses: [1, 3, 5],
  interrupts: [],
  hold: 0,
  flight: 1.5,
  health: 1,
  has_target: false,
};

/** Seconds. */
const LONGEST = 300;
const MAX_MARKS = 100;

export type Marks = 'presses' | 'interrupts';

export interface Staged {
  readonly scene: Scene;
  readonly onChange: (scene: Scene) => void;
}

export function marked(scene: Scene, key: Marks, times: readonly number[]): Scene {
  return { ...scene, [key]: [...new Set(times)].slice(0, MAX_MARKS).sort((one, other) => one - other) };
}

export function SceneFields({ scene, onChange }: Staged): JSX.Element {
  const times = (label: string, key: Marks): JSX.Element => (
    <Numbers label={label} of={scene[key]} range={[0, LONGEST]} onType={(all) => onChange(marked(scene, key, all))} />
  );
  const number = (label: string, key: 'length' | 'hold' | 'flight' | 'health', least = 0, most = LONGEST) => {
    const set = ([first = scene[key]]: number[]): void => onChange({ ...scene, [key]: first });
    return <Numbers label={label} of={[scene[key]]} range={[least, most]} onType={set} />;
  };
  return (
    <div class="keys">
      {times('Press at (s)', 'presses')}
      {times('Interrupt at (s)', 'interrupts')}
      {number('Length (s)', 'length', 1)}
      {number('A press lasts (s)', 'hold')}
      {number('A jump lasts (s)', 'flight')}
      {number('Health, 0 to 1', 'health', 0, 1)}
      <label class="check wide">
        <input
          type="checkbox"
          checked={scene.has_target}
          onChange={({ currentTarget }) => onChange({ ...scene, has_target: currentTarget.checked })}
        />
        Has a target
      </label>
    </div>
  );
}

interface NumbersProps {
  readonly label: string;
  readonly of: readonly number[];
  readonly range: readonly [number, number];
  readonly onType: (numbers: number[]) => void;
}

function Numbers({ label, of, range: [least, most], onType }: NumbersProps): JSX.Element {
  const [typing, setTyping] = useState<string | null>(null);
  const numbersIn = (text: string): number[] => text.split(/[\s,;]+/).filter(Boolean).map(Number);
  const isSound = (text: string): boolean => numbersIn(text).every((number) => number >= least && number <= most);
  const type = (text: string): void => {
    setTyping(text);
    if (isSound(text)) onType(numbersIn(text));
  };
  return (
    <label class="key">
      <span class="caption">{label}</span>
      <input
        value={typing ?? of.join(', ')}
        aria-invalid={!isSound(typing ?? '')}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => setTyping(null)}
      />
      {!isSound(typing ?? '') && <p class="fault">It takes numbers from {least} to {most}.</p>}
    </label>
  );
}
