//! Mechs against the floor, and the proof that its clients fight.

use std::ops::Range;

use matchlock::content::load_dir;
use matchlock::test::Playground;
use matchlock_bench::MECHS_CONTENT;
use mechs::Mechs;

use crate::hosting::contender::Contender;
use crate::hosting::figures::in_turn;
use crate::hosting::load::{DISTANT, Load, Play};
use crate::hosting::table::{self, grouped};
use crate::hosting::{Method, Result};

/// The matches from which the bots' damage is taken.
const SEEDS: u64 = 24;

/// Clients that deal less of the bots' damage than this are not a real load.
const LEAST_DAMAGE: f64 = 0.6;

pub fn measure(matches: usize, method: Method) -> Result {
    let load = Load { round_trip: DISTANT, ..Load::new(Play::Mechs) };
    let rows = in_turn(&[Contender::Floor, Contender::Matchlock(load)], matches, method)?;
    let (floor, mechs) = (&rows[0], &rows[1]);
    let fight = compare(mechs.damage, mechs.match_age..mechs.match_age + method.time.as_secs_f64())?;

    table::head(&format!("Server | {}", table::COSTS));
    println!("| floor | {} |\n| Mechs at {DISTANT:?} | {} |", table::costs(floor), table::costs(mechs));
    println!("\nMechs costs {:.2} times the floor.\n{fight}", mechs.microseconds / floor.microseconds);
    Ok(())
}

/// Sets the clients' damage for a match and minute beside that of the server's own bots, in the same seconds of a match.
/// It fails if theirs is much less.
pub fn compare(damage: f64, seconds: Range<f64>) -> Result<String> {
    let (bots, Range { start, end }) = (damage_of_bots(&seconds)?, seconds);
    let comparison = format!(
        "From second {start:.0} to {end:.0} of a match, the clients deal {} damage a minute, \
         and the game's own bots {}.",
        grouped(damage),
        grouped(bots),
    );
    if damage <= LEAST_DAMAGE * bots {
        return Err(format!("the clients do not fight hard enough. {comparison}").into());
    }
    Ok(comparison)
}

fn damage_of_bots(seconds: &Range<f64>) -> Result<f64> {
    let (content, length) = (load_dir::<Mechs>(MECHS_CONTENT)?.content, seconds.end - seconds.start);
    let dealt = |game: &Playground<Mechs>| game.world.pilots.values().map(|pilot| pilot.damage).sum::<u32>();
    let mut damage = 0;
    for seed in 0..SEEDS {
        let mut game = Playground::<Mechs>::new(content.clone(), seed)?;
        game.add_bots(game.moment().setup().seats());
        game.run(seconds.start as f32);
        let before = dealt(&game);
        game.run(length as f32);
        damage += dealt(&game) - before;
    }
    Ok(f64::from(damage) / SEEDS as f64 / length * 60.0)
}
