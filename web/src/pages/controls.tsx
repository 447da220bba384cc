import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { About, Device } from '../sdk/view';
import { Choice } from './choice';
import { isTouchScreen } from './graphics';
import { later, t } from './texts';

const DEVICES: Record<Device, string> = {
  keyboard: later('Keyboard'),
  touch: later('Touch'),
  gamepad: later('Gamepad'),
};

/** What each control does, first for the device in hand. */
export function Controls({ about: { controls = {} } }: { about: About }): JSX.Element | null {
  const [wanted, setWanted] = useState<Device>(isTouchScreen() ? 'touch' : 'keyboard');
  const devices = (Object.keys(DEVICES) as Device[]).filter((device) => controls[device]);
  const device = devices.includes(wanted) ? wanted : devices[0];
  if (!device) return null;
  return (
    <section class="controls">
      <Choice
        label={t('Controls')}
        options={devices}
        chosen={device}
        nameOf={(id) => t(DEVICES[id])}
        onChoose={setWanted}
      />
      <dl>
        {controls[device]?.map(([control, effect]) => (
          <div key={control}>
            <dt>
              {/* A row of keys is in the keyboard's order, unless a translator has put it in words. */}
              <kbd dir={t(control) === control ? 'ltr' : undefined}>{t(control)}</kbd>
            </dt>
            <dd>{t(effect)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
