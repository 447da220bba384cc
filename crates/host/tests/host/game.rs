//! A game that counts presses, and fails when it is told to.

use std::time::Duration;

use matchlock_core::{Authority, Game, Mode, Moment, Outcome, Problems, Replicate, Setup, Step, Team};

use crate::allocations;

pub struct Buttons;

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
pub struct World {
    pub steps: u32,
    /// What the tick thread has allocated so far.
    pub allocations: u32,
    /// That of the first seat, at the last step.
    #[replicate(range = -1.0..=1.0)]
    pub lever: f32,
    won: bool,
}

#[derive(Default, Clone, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Input {
    pub win: bool,
    pub panic: bool,
    #[replicate(range = -1.0..=1.0)]
    pub lever: f32,
}

impl Game for Buttons {
    const NAME: &'static str = "buttons";
    const TICK_RATE: u32 = 128;

    /// A handicap: the steps that a match starts with.
    type Content = u8;
    type World = World;
    type Input = Input;
    type Event = ();

    fn modes(_: &u8) -> Vec<Mode> {
        vec![
            Mode::new("duel", [1, 1]),
            Mode::new("sprint", [1, 1]).with_time_limit(Duration::from_secs(3)),
            Mode::new("sluggish", [1, 1]),
            Mode::new("costly", [1, 1]),
            Mode::new("broken", [1, 1]),
            Mode::new("lockstep", [1, 1]).with_authority(Authority::Lockstep),
        ]
    }

    fn start(setup: &Setup<Self>) -> World {
        assert!(setup.mode() != "broken", "this mode cannot start");
        World { steps: (*setup.content()).into(), allocations: 0, lever: 0.0, won: false }
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        if step.decides() {
            assert!(step.inputs().all(|(_, input)| !input.panic), "a player pressed panic");
            assert!(step.inputs().all(|(_, input)| input.lever.abs() <= 1.0), "a lever is out of range");
            world.won = step.inputs().any(|(_, input)| input.win);
            world.lever = step.inputs().next().map_or(0.0, |(_, input)| input.lever);
            world.steps += 1;
            if step.setup().mode() == "sluggish" {
                std::thread::sleep(Duration::from_secs(2) / Self::TICK_RATE);
            }
            if step.setup().mode() == "costly" {
                (0..3_000_000).for_each(|number| _ = std::hint::black_box(number));
            }
            // No two threads would agree on it.
            if step.setup().authority() == Authority::Server {
                world.allocations = allocations::on_this_thread();
            }
        }
    }

    fn outcome(world: &World, _: &Moment<Self>) -> Option<Outcome> {
        world.won.then(|| Outcome::win(Team(0)))
    }

    fn check(handicap: &u8, problems: &mut Problems) {
        problems.require_within("handicap", *handicap, 0..=100);
    }
}
