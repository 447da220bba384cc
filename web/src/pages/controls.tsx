import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { About, Device } from '../sdk/view';
import { Choice } from './choice';
import { isTouchScreen } from './graphics';

const DEVICES: readonly Device[] = ['keyboard', 'touch', 'gamepad'];

/** What each control does, first for the device in hand. */
export function Controls({ about: { controls = {} } }: { about: About }): JSX.Element | null {
  const [wanted, setWanted] = useState<Device>(isTouchScreen() ? 'touch' : 'keyboard');
  const devices = DEVICES.filter((device) => controls[device]);
  const device = devices.includes(wanted) ? wanted : devices[0];
  if (!device) return null;
  return (
    <section class="controls">
      <Choice label="Controls" options={devices} chosen={device} onChoose={setWanted} />
      <dl>
        {controls[device]?.map(([control, effect]) => (
          <div key={control}>
            <dt>
              <kbd>{control}</kbd>
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
