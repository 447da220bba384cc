//! Times what lockstep does with Rapier's state, on each tick of a race between bots.

#![expect(clippy::disallowed_types, reason = "the clock is read outside the rules")]

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use marbles::Marbles;
use matchlock::Seat;
use matchlock::content::load_dir;
use matchlock::test::Playground;

const MOST_TICKS: usize = 120 * 30;

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = black_box(work());
    times.push(began.elapsed());
    result
}

fn main() -> Result<(), Box<dyn Error>> {
    let content = load_dir::<Marbles>(&Path::new(env!("CARGO_MANIFEST_DIR")).join("content"))?.content;
    let mut game = Playground::<Marbles>::new(content, 1)?;
    game.add_bots((0..4).map(Seat));
    let (mut steps, mut clones, mut saves) = (Vec::new(), Vec::new(), Vec::new());
    while game.outcome().is_none() && steps.len() < MOST_TICKS {
        timed(&mut steps, || game.step());
        timed(&mut clones, || game.world.physics.clone());
        timed(&mut saves, || rmp_serde::to_vec(&*game.world.physics))?;
    }
    for (name, mut times) in [("A step", steps), ("A clone", clones), ("Saving", saves)] {
        times.sort();
        println!("{name}: {:.2?}, the median of {}", times[times.len() / 2], times.len());
    }
    Ok(())
}
