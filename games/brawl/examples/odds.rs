//! Plays matches of bots, and prints how they went and what a step costs.

#![expect(clippy::disallowed_types, reason = "it times the rules from outside")]

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use brawl::{Brawl, Event, MOST_PLAYERS};
use matchlock::content::load_dir;
use matchlock::test::Playground;
use matchlock::{Game, Seat};

const MATCHES: u64 = 100;
/// Seconds between two counts of those standing.
const CENSUS: u32 = 30;

#[derive(Default, Clone, Copy)]
struct Record {
    learnt: u32,
    won: u32,
    cast: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let content = load_dir::<Brawl>(Path::new(env!("CARGO_MANIFEST_DIR")).join("content"))?.content;
    let mut records = vec![Record::default(); content.skills.list.len()];
    let (mut lengths, mut standing, mut full_steps) = (Vec::new(), [0; 12], Vec::<Duration>::new());
    let (mut by_ring, mut winners_levels) = (0, 0);
    for seed in 0..MATCHES {
        let mut game = Playground::<Brawl>::new(content.clone(), seed)?;
        game.add_bots((0..content.rules.players).map(Seat));
        while game.outcome().is_none() {
            let (is_full, began) = (game.world.fighters.len() == MOST_PLAYERS, Instant::now());
            game.step();
            full_steps.extend(is_full.then(|| began.elapsed()));
            let (tick, period) = (game.moment().tick().0, CENSUS * Brawl::TICK_RATE);
            if tick.is_multiple_of(period) {
                standing[(tick / period) as usize - 1] += game.world.fighters.len();
            }
            for event in game.take_events() {
                match event {
                    Event::Learn { skill, rank: 1, .. } => records[usize::from(skill)].learnt += 1,
                    Event::Cast { skill, .. } => records[usize::from(skill)].cast += 1,
                    Event::Kill { attacker: None, .. } => by_ring += 1,
                    _ => {}
                }
            }
        }
        lengths.push(game.moment().tick().0 / Brawl::TICK_RATE);
        for winner in game.world.fighters.values() {
            winners_levels += u32::from(winner.level);
            let slots = winner.skills.iter().filter(|slot| slot.rank > 0);
            slots.for_each(|slot| records[usize::from(slot.skill)].won += 1);
        }
    }

    lengths.sort_unstable();
    full_steps.sort_unstable();
    let each = |total: u32| f64::from(total) / MATCHES as f64;
    let [shortest, median, longest] = [0, lengths.len() / 2, lengths.len() - 1].map(|index| lengths[index]);
    println!("length: {shortest} to {longest} s, median {median} s");
    println!("standing, every {CENSUS} s: {:.1?}", standing.map(|total| each(total as u32)));
    println!(
        "killed by the ring alone: {:.1}; the winner's level: {:.1}",
        each(by_ring),
        each(winners_levels)
    );
    if let [Some(median), Some(slow)] = [50, 99].map(|rank| full_steps.get(full_steps.len() * rank / 100)) {
        println!("a step with {MOST_PLAYERS} bots standing: median {median:.1?}, 99th percentile {slow:.1?}");
    }
    for (skill, Record { learnt, won, cast }) in content.skills.list.iter().zip(records) {
        let wins = 100.0 * f64::from(won) / f64::from(learnt);
        println!("{:10} learnt {learnt:4}, cast {cast:5}, won {wins:4.1}%", skill.name);
    }
    Ok(())
}
