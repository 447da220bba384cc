//! Mechs' first queue, and who comes to it.

use std::f64::consts::TAU;
use std::path::Path;

use fastrand::Rng;
use matchlock::{Game, Schema};
use matchlock_api::services::{Queue, Services};
use matchlock_backend::{Built, Candidate, Listing, Overrules, Parts, Stock};
use matchlock_bench::Result;
use matchlock_content::{borrow, load_files, load_services, read_dir};
use mechs::Mechs;

use super::CONTENT;

pub const TEAMS: [u8; 2] = [6, 6];

/// Of a hundred tickets, how many are of one player, of two, and so on.
const PARTIES: [usize; 6] = [75, 14, 6, 2, 1, 2];

const MEAN_RATING: f64 = 1000.0;
const DEVIATION: f64 = 250.0;

/// Mechs' content, without its texts and packs.
pub fn parts() -> Result<Parts> {
    let files = read_dir::<Mechs>(Path::new(CONTENT))?;
    let loaded = load_files::<Mechs>(&borrow(&files))?;
    let services: Services = load_services(&borrow(&files), |_, _| {})?;
    let (game, modes) = (Mechs::NAME.to_owned(), Mechs::modes(&loaded.content));
    Ok(Parts { game, version: Mechs::VERSION, balance: loaded.packed, modes, services, ..Parts::default() })
}

pub fn load() -> Result<(Listing, Queue)> {
    let parts = parts()?;
    let queue = parts.services.matchmaking.queues.first().ok_or("Mechs has no queue")?.clone();
    let built = Built::new(parts, Stock::default());
    Ok((Listing::new(&Schema::of::<Mechs>()?, built, &[], Overrules::default()), queue))
}

/// One that has just come.
pub fn draw(random: &mut Rng) -> Candidate {
    let mut sizes = (1..).zip(PARTIES).flat_map(|(size, share)| std::iter::repeat_n(size, share));
    let normal = (2.0 * exponential(random)).sqrt() * (TAU * random.f64()).cos();
    Candidate {
        size: sizes.nth(random.usize(..100)).unwrap_or(1),
        rating: MEAN_RATING + DEVIATION * normal,
        waited: 0.0,
        regions: vec![0],
    }
}

/// With a mean of one.
pub fn exponential(random: &mut Rng) -> f64 {
    -(1.0 - random.f64()).ln()
}

pub fn people<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> usize {
    candidates.into_iter().map(|candidate| usize::from(candidate.size)).sum()
}
