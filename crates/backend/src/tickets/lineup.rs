//! Puts players into matches: the first opens one, and those who come during its countdown join it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Mode, Seat, Terms};
use matchlock_protocol::admission::{ContentId, MatchId};
use matchlock_protocol::hosting::{Hosting, MatchOrder, Placement};
use tokio::time::Instant;

use crate::catalog::Listing;
use crate::problem::Problem;
use crate::replays::Shelf;

pub struct Seating {
    pub match_id: MatchId,
    pub seat: Seat,
    /// Higher than any before it in this match.
    pub serial: u64,
    pub placement: Placement,
    pub content: ContentId,
}

struct Running {
    /// As it was when the match opened.
    game: Arc<Listing>,
    placement: Placement,
    last_serial: u64,
}

/// A match that is counting down.
struct Forming {
    id: MatchId,
    seats: u8,
    taken: u8,
    starts_at: Instant,
}

pub struct Lineup {
    host: Arc<dyn Hosting>,
    shelf: Arc<Shelf>,
    countdown: Duration,
    /// By game and mode.
    forming: HashMap<(&'static str, String), Forming>,
    /// Every match that has not ended, those that are forming too.
    running: HashMap<MatchId, Running>,
    last_id: u64,
}

impl Lineup {
    /// Ids count on from the time in microseconds, so a restart repeats none, and JavaScript reads them exactly.
    pub fn new(host: Arc<dyn Hosting>, shelf: Arc<Shelf>, countdown: Duration, unix_time: Duration) -> Self {
        let (forming, running) = Default::default();
        Self { host, shelf, countdown, forming, running, last_id: unix_time.as_micros() as u64 }
    }

    pub async fn seat(&mut self, game: &Arc<Listing>, mode: &Mode) -> Result<Seating, Problem> {
        let kind = (game.name, mode.name.clone());
        let mut forming = match self.forming.remove(&kind).filter(Forming::has_room) {
            Some(forming) => forming,
            None => self.open(game, mode).await?,
        };
        let seating = self.reseat(game, forming.id, Seat(forming.taken));
        forming.taken += 1;
        self.forming.insert(kind, forming);
        seating.ok_or_else(|| Problem::internal("a forming match is not running"))
    }

    /// A given seat, unless its match has ended.
    pub fn reseat(&mut self, game: &Listing, match_id: MatchId, seat: Seat) -> Option<Seating> {
        let running = self.running.get_mut(&match_id).filter(|running| running.game.name == game.name)?;
        running.last_serial += 1;
        Some(Seating {
            match_id,
            seat,
            serial: running.last_serial,
            placement: running.placement.clone(),
            content: running.game.content_id.clone(),
        })
    }

    pub fn withdraw(&mut self, id: MatchId) {
        self.running.remove(&id);
        self.shelf.match_ended(id);
        self.forming.retain(|_, forming| forming.id != id);
    }

    async fn open(&mut self, game: &Arc<Listing>, mode: &Mode) -> Result<Forming, Problem> {
        let seed = getrandom::u64().map_err(Problem::internal)?;
        let terms = Terms::new(mode, game.tick_rate, seed, self.countdown).map_err(Problem::internal)?;
        let terms = Terms { secret: getrandom::u64().map_err(Problem::internal)?, ..terms };
        self.last_id += 1;
        let (id, seats) = (MatchId(self.last_id), terms.open_seats);
        let starts_at = Instant::now() + self.countdown;
        let order = MatchOrder { id, game: game.name.to_owned(), content: game.content_id.clone(), terms };
        let placement = self.host.open(order).await?;
        self.shelf.match_opened(id);
        tracing::info!(%id, game = game.name, mode = mode.name, seed, "match opened");
        self.running.insert(id, Running { game: game.clone(), placement, last_serial: 0 });
        Ok(Forming { id, seats, taken: 0, starts_at })
    }
}

impl Forming {
    fn has_room(&self) -> bool {
        self.taken < self.seats && Instant::now() < self.starts_at
    }
}
