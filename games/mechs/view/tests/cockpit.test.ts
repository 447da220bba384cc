import { expect, test } from 'vitest';
import type { Battle } from '../src/battle/battle';
import { Cockpit } from '../src/cockpit';
import { IDLE } from '../src/controls/actions';
import { Aim } from '../src/controls/aim';
import type { Viewpoint } from '../src/scene/viewpoint';
import { after, at, battleOf, mech, pilot, TERRAIN } from './frames';

const FIGHTING = battleOf({ mechs: [mech(0, { position: at(100, 0, 100), turret_yaw: 1 }), mech(1)] });

function seated(): { cockpit: Cockpit; aim: Aim; see: (battle: Battle) => Viewpoint } {
  const aim = new Aim();
  const mouse = { locked: false, lend: (): void => undefined };
  const switches = { device: 'keyboard', muted: false, showsScoreboard: false } as const;
  const cockpit = new Cockpit({ ...switches, aim, mouse, latest: IDLE, poll: () => IDLE }, TERRAIN);
  return { cockpit, aim, see: (battle) => cockpit.outlook(battle).viewpoint };
}

test('a player who joins late takes over the aim of their mech', () => {
  const { cockpit, see } = seated();
  see(FIGHTING);
  expect(cockpit.input().yaw).toBeCloseTo(1);
});

test("the camera follows the player's aim at once, while the turret still turns", () => {
  const { cockpit, aim, see } = seated();
  see(FIGHTING);
  aim.turn(0.5, 0);
  expect(cockpit.input().yaw).toBeCloseTo(1.5);
  expect(see(FIGHTING).yaw).toBeCloseTo(1.5);
});

test('the camera holds still between the loss of the predicted mech and the news of it', () => {
  const { cockpit, see } = seated();
  see(FIGHTING);
  cockpit.input();
  const before = see(FIGHTING);
  expect(see(battleOf({ mechs: [mech(1)] }))).toEqual(before);
});

test('in the hangar the aim turns to where the next mech will face', () => {
  const { cockpit, see } = seated();
  see(FIGHTING);
  cockpit.input();
  see(battleOf({ pilots: [pilot(0, { status: { type: 'choosing', earliest: after(1), latest: after(5) } })] }));
  expect(cockpit.input().yaw).toBeCloseTo(0);
});

test('until it is asked for input, the camera depends on the frame alone', () => {
  const { see } = seated();
  see(FIGHTING);
  for (const battle of [battleOf({ mechs: [mech(1)] }), battleOf({ mechs: [mech(0, { turret_yaw: -2 })] })]) {
    expect(see(battle)).toEqual(seated().see(battle));
  }
});
