import { expect, test } from 'vitest';
import type { Entity, Frame, GameTypes } from '../../src/sdk/view';
import { serveKickabout } from './harness/kickabout';
import { Overlay } from './harness/overlay';
import { launch, Tab } from './harness/tab';

interface Vec2 {
  readonly x: number;
  readonly y: number;
}

type Pitch = Frame<GameTypes & {
  world: { players: Entity<{ seat: number; position: Vec2 }>[]; ball: { position: Vec2 } };
}>;

/** Kickabout's, in metres and metres a second. */
const REACH = 1.6;
const SPEED = 9;

/** Runs in the page. Charges at the ball, and resolves to how far the runner was from the spot when it first moved. */
function strike(): Promise<{ gap: number; ping: number | null }> {
  return new Promise((resolve) => {
    witnessed.steer = ({ world: { players, ball }, seat, ping }: Pitch) => {
      const { x, y } = players.find((player) => player.seat === seat)?.position ?? { x: 0, y: 0 };
      const gap = Math.hypot(x, y);
      if (ball.position.x !== 0 || ball.position.y !== 0) resolve({ gap, ping });
      return { run: { x: -x / gap, y: -y / gap } };
    };
  });
}

test('at 150 ms a struck ball moves at once, before the server can know of it', async () => {
  const [browser, server] = [await launch([]), await serveKickabout({ countdown: 6, botsAfter: 600 })];
  // People who stand still fill the other seats, so that no bot gets to the ball.
  const open = () => Tab.open<Pitch>(browser, server, { viewport: { width: 640, height: 360 } });
  const tabs = await Promise.all([open(), open(), open(), open()]);
  await Promise.all(tabs.map(async (tab) => {
    await tab.join();
    await tab.rest();
  }));
  const [striker] = tabs;
  await (await Overlay.open(striker)).set('Add delay', '150 ms');
  await striker.until(({ ping, secondsToStart }) => secondsToStart === 0 && (ping ?? 0) > 145);

  const { gap, ping } = await striker.page.evaluate(strike);
  expect(ping).toBeGreaterThan(140);
  expect(gap).toBeLessThan(REACH + 0.4);
  const millisecondsAfterContact = ((REACH - gap) / SPEED) * 1000;
  expect(millisecondsAfterContact).toBeLessThan(75);
});
