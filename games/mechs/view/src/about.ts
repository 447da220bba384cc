import type { About } from 'matchlock/view';

/** The lobby translates each text. */
export const about: About = {
  title: 'Mechs',
  tagline: 'Six against six. Hold the beacons, and make your three mechs last.',
  controls: {
    keyboard: [
      ['W A S D', 'Walk'],
      ['Mouse or arrows', 'Aim'],
      ['Click or Space', 'Fire everything'],
      ['1 2 3', 'Fire one weapon, or pick a mech'],
      ['Q E', 'Abilities'],
      ['R', 'Reload'],
      ['Tab', 'Scoreboard'],
      ['M', 'Sound'],
    ],
    touch: [
      ['Left thumb', 'Walk'],
      ['Right thumb', 'Aim'],
      ['Red button', 'Fire everything, and drag to aim'],
      ['Weapon', 'Fire that one'],
      ['Ability', 'Use it'],
    ],
    gamepad: [
      ['Left stick', 'Walk'],
      ['Right stick', 'Aim'],
      ['RT', 'Fire everything'],
      ['LT, LB, RB', 'Fire one weapon, or pick a mech'],
      ['A, B', 'Abilities'],
      ['X', 'Reload'],
      ['Back', 'Scoreboard'],
    ],
  },
  cameras: { space: 'solid', speed: 45 },
};
