/** The events that the pages send for every game, and a view's way to send its own. */
import { computed } from '@preact/signals';
import { Meter } from '../sdk/quality/meter';
import type { Client, DeviceFacts } from '../sdk/services';
import type { Stage } from '../sdk/view';
import { deviceLabel } from './device';
import type { Model } from './model';

/** In one match. A view that tracks on every frame would use up the account's allowance for the day. */
const MAX_VIEW_EVENTS = 1000;

/** Such as `ANGLE (Qualcomm, Adreno (TM) 640, OpenGL ES 3.2)`, where drivers and APIs differ and the chip does not. */
const WRAPPED_GPU = /^ANGLE \([^,]*, (?:ANGLE Metal Renderer: |Vulkan [\d.]+ \()?(.+?)(?: \(0x\w+\)| Direct3D|, )/;

/** A session starts when a player has a game loaded, and again for another player or game. */
export function trackSessions({ client, game }: Model): void {
  const loaded = computed(() => game.value?.listing.name);
  const start = (): void => client.track('session_start', { device: deviceName(client.device) });
  loaded.subscribe((name) => {
    if (name !== undefined) start();
  });
  client.playerId.subscribe((player) => {
    // The variants in hand are those of the player before.
    if (player !== null && loaded.peek() !== undefined) client.reboot().then(start, start);
  });
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) void client.flush();
  });
  addEventListener('pagehide', () => void client.flush());
}

export function matchMeter(client: Client, mode: string): Meter {
  return new Meter((stretch) => client.track('performance', { device: deviceName(client.device), mode, ...stretch }));
}

/** For one match. */
export function viewTracker(client: Pick<Client, 'track'>): Stage['track'] {
  const seen = new Set<string>();
  let count = 0;
  return (name, data, once) => {
    const key = once === undefined ? null : `${name} ${once}`;
    if (count === MAX_VIEW_EVENTS || (key !== null && seen.has(key))) return;
    if (key !== null) seen.add(key);
    client.track(name, data);
    if (++count === MAX_VIEW_EVENTS) console.warn(`A view can track ${MAX_VIEW_EVENTS} events in a match, and has.`);
  };
}

export function deviceName({ model, gpu }: DeviceFacts): string {
  return model ?? WRAPPED_GPU.exec(gpu ?? '')?.[1] ?? gpu ?? deviceLabel();
}
