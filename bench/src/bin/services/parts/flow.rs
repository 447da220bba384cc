//! What players meet when tickets come at a steady rate: the real search, in virtual time.

use fastrand::Rng;
use matchlock_api::services::Queue;
use matchlock_backend::{Candidate, find_matches};
use matchlock_bench::Result;

use super::sample::Sample;
use super::tickets::{self, TEAMS, people};

/// Of tickets a second.
const RATES: [f64; 5] = [0.5, 2.0, 10.0, 100.0, 1000.0];

/// In seconds: a busy server's pause between passes.
const PASS_INTERVAL: f64 = 0.05;

/// Each team's tickets.
type Match = Vec<Vec<Candidate>>;

pub fn measure(seconds: usize) -> Result {
    let (_, queue) = tickets::load()?;
    println!(
        "| Tickets a second | Matches | Wait, s | Bots' seats | Gap between teams | Best to worst ticket |"
    );
    println!("|---|---|---|---|---|---|");
    for rate in RATES {
        let matches = simulate(&queue, rate, seconds as f64);
        let seated = || matches.iter().flatten().flatten();
        let seats = matches.len() * TEAMS.iter().copied().map(usize::from).sum::<usize>();
        let both = |sample: Sample, digits: usize| {
            format!("{:.digits$}, {:.digits$}", sample.percentile(50), sample.percentile(99))
        };
        println!(
            "| {rate} | {} | {} | {:.0}% | {} | {} |",
            matches.len(),
            both(seated().map(|ticket| ticket.waited).collect(), 1),
            100.0 - 100.0 * people(seated()) as f64 / seats as f64,
            both(matches.iter().map(|teams| range(teams.iter().filter_map(|it| mean(it)))).collect(), 0),
            both(matches.iter().map(|teams| range(teams.iter().flatten().map(|it| it.rating))).collect(), 0),
        );
    }
    println!("\nEach pair is the median and the 99th percentile.");
    Ok(())
}

fn simulate(queue: &Queue, rate: f64, seconds: f64) -> Vec<Match> {
    let (mut random, mut waiting, mut matches) = (Rng::with_seed(1), Vec::<Candidate>::new(), Vec::new());
    let mut arrival = 0.0;
    for now in (1..).map(|pass| f64::from(pass) * PASS_INTERVAL).take_while(|&now| now <= seconds) {
        waiting.iter_mut().for_each(|ticket| ticket.waited += PASS_INTERVAL);
        while arrival <= now {
            waiting.push(Candidate { waited: now - arrival, ..tickets::draw(&mut random) });
            arrival += tickets::exponential(&mut random) / rate;
        }
        let lineups = find_matches(&waiting, &TEAMS, queue);
        let mut left: Vec<_> = waiting.into_iter().map(Some).collect();
        for lineup in lineups {
            let take = |team: Vec<usize>| team.into_iter().filter_map(|index| left[index].take()).collect();
            matches.push(lineup.teams.into_iter().map(take).collect());
        }
        waiting = left.into_iter().flatten().collect();
    }
    matches
}

/// The mean rating of a team's people, if it has any.
fn mean(team: &[Candidate]) -> Option<f64> {
    let sum: f64 = team.iter().map(|ticket| f64::from(ticket.size) * ticket.rating).sum();
    (!team.is_empty()).then(|| sum / people(team) as f64)
}

fn range(values: impl Iterator<Item = f64>) -> f64 {
    let sample: Sample = values.collect();
    sample.percentile(100) - sample.percentile(0)
}
