//! What is fixed before a match begins.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Authority, Game, Loadout, Moment, Random, RandomKey, Seat, Seats, Team, Tick};

/// Keeps every tick of a match, at any rate, within 24 bits.
const LONGEST_MATCH: Duration = Duration::from_secs(24 * 60 * 60);

/// A kind of match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mode {
    pub name: String,
    /// The number of seats in each team.
    pub teams: Vec<u8>,
    pub time_limit: Duration,
    /// The number of seats in one more team, the last, which only the game's bots play.
    pub enemies: u8,
    /// Whether it is played inside the client, with no server.
    pub is_local: bool,
    pub authority: Authority,
    /// Under lockstep: whether clients wait for each frame, and predict nothing.
    pub has_input_delay: bool,
    /// The name of the map that it is played on, by which replays can be searched.
    pub map: Option<String>,
}

/// A mode that no match can be made from.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModeError {
    #[error("the game has no modes: return one from `Game::modes`")]
    NoModes,
    #[error("there is no mode `{name}`; the modes are {}", known.join(", "))]
    Unknown { name: String, known: Vec<String> },
    #[error("mode `{name}` needs from 1 to {} seats, and at least one in each team", Seat::LIMIT)]
    Seats { name: String },
    #[error("the time limit of mode `{name}` must be above zero and, with the countdown, at most 24 hours")]
    Time { name: String },
    #[error(
        "mode `{name}` is under quorum, so the game must implement `Quorum` and return it from `Game::phases`"
    )]
    NoPhases { name: String },
    #[error(
        "mode `{name}` is under quorum, whose clients move and judge by what they are sent, and the opaque \
         `world.{path}` is never sent: use lockstep or the server"
    )]
    Opaque { name: String, path: String },
}

impl Mode {
    /// A mode with a limit of ten minutes. `teams` gives the number of seats in each team.
    pub fn new(name: &str, teams: impl IntoIterator<Item = u8>) -> Self {
        Self {
            name: name.to_owned(),
            teams: teams.into_iter().collect(),
            time_limit: Duration::from_secs(600),
            enemies: 0,
            is_local: false,
            authority: Authority::Server,
            has_input_delay: false,
            map: None,
        }
    }

    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    #[must_use]
    pub fn with_map(self, name: &str) -> Self {
        Self { map: Some(name.to_owned()), ..self }
    }

    /// Adds a last team of this many seats that no person can take: the enemies of a co-operative mode.
    #[must_use]
    pub fn with_enemies(self, enemies: u8) -> Self {
        Self { enemies, ..self }
    }

    /// Has the match run inside the client, for one player and with no countdown: a tutorial, or practice.
    #[must_use]
    pub fn local(self) -> Self {
        Self { is_local: true, ..self }
    }

    /// A local mode has no use for one.
    #[must_use]
    pub fn with_authority(self, authority: Authority) -> Self {
        Self { authority, ..self }
    }

    /// Under lockstep, shows only confirmed frames in place of predicting and rolling back. An input then takes a round
    /// trip to show, but nothing on screen is ever corrected, and a client runs each tick once.
    #[must_use]
    pub fn with_input_delay(self) -> Self {
        Self { has_input_delay: true, ..self }
    }

    /// The mode of this name, or the first.
    pub fn find(modes: &[Self], name: Option<&str>) -> Result<Self, ModeError> {
        let first = modes.first().ok_or(ModeError::NoModes)?;
        let Some(name) = name else { return Ok(first.clone()) };
        modes.iter().find(|mode| mode.name == name).cloned().ok_or_else(|| ModeError::Unknown {
            name: name.to_owned(),
            known: modes.iter().map(|mode| mode.name.clone()).collect(),
        })
    }
}

/// The facts of one match that do not depend on the game's types.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub mode: String,
    pub seed: u64,
    /// A second seed, which a server draws by itself. Clients are told zero.
    pub secret: u64,
    /// Each seat's team. Seats are dealt to the teams in turn, so the first few players face each other.
    pub teams: Vec<Team>,
    /// How many of the seats, from the first, people can take.
    pub open_seats: u8,
    /// The last tick of the countdown. The rules run from the next one.
    pub start: Tick,
    pub deadline: Tick,
    #[serde(default)]
    pub authority: Authority,
    #[serde(default)]
    pub has_input_delay: bool,
    /// By seat. It may be shorter than the seats.
    #[serde(default)]
    pub loadouts: Vec<Loadout>,
}

impl Terms {
    pub fn new(mode: &Mode, tick_rate: u32, seed: u64, countdown: Duration) -> Result<Self, ModeError> {
        let seats: usize = mode.teams.iter().copied().map(usize::from).sum();
        if seats == 0 || seats + usize::from(mode.enemies) > Seat::LIMIT || mode.teams.contains(&0) {
            return Err(ModeError::Seats { name: mode.name.clone() });
        }
        if mode.time_limit.is_zero() || mode.time_limit.saturating_add(countdown) > LONGEST_MATCH {
            return Err(ModeError::Time { name: mode.name.clone() });
        }
        let with_room = |round: u8| (0..).zip(&mode.teams).filter(move |&(_, &size)| size > round);
        let open = (0..Seat::LIMIT as u8).flat_map(with_room).map(|(team, _)| Team(team));
        let teams =
            open.chain(std::iter::repeat_n(Team(mode.teams.len() as u8), mode.enemies.into())).collect();
        let ticks = |duration: Duration| (duration.as_millis() * u128::from(tick_rate)).div_ceil(1000) as u32;
        let start = Tick(ticks(countdown));
        Ok(Self {
            mode: mode.name.clone(),
            seed,
            secret: seed,
            teams,
            open_seats: seats as u8,
            start,
            deadline: start + ticks(mode.time_limit).max(1),
            authority: mode.authority,
            has_input_delay: mode.has_input_delay && mode.authority == Authority::Lockstep,
            loadouts: Vec::new(),
        })
    }

    /// For terms from outside: rules may take the teams of their own modes for granted.
    pub fn check<G: Game>(&self, content: &G::Content) -> Result<(), String> {
        let mode = Mode::find(&G::modes(content), Some(&self.mode));
        let usual = mode.and_then(|mode| Self::new(&mode, G::TICK_RATE, 0, Duration::ZERO));
        if usual.map_err(|cause| cause.to_string())?.teams != self.teams {
            return Err(format!("its seats are not those of mode `{}`", self.mode));
        }
        Ok(())
    }

    /// Gives a seat its loadout. The error says that there is no such seat.
    pub fn equip(&mut self, seat: Seat, loadout: Loadout) -> Result<(), String> {
        if seat.index() >= self.teams.len() {
            return Err(format!("seat {seat} has a loadout, but the match has {} seats", self.teams.len()));
        }
        self.loadouts.resize_with(self.loadouts.len().max(seat.index() + 1), Loadout::new);
        self.loadouts[seat.index()] = loadout;
        Ok(())
    }
}

/// Everything that is fixed for one match.
pub struct Setup<G: Game> {
    content: Arc<G::Content>,
    terms: Terms,
    /// The seats of each team.
    members: Vec<Seats>,
}

impl<G: Game> Setup<G> {
    #[doc(hidden)]
    pub fn new(content: Arc<G::Content>, mut terms: Terms) -> Self {
        // Clients that run every rule can be kept from nothing.
        if terms.authority == Authority::Lockstep {
            terms.secret = terms.seed;
        }
        let mut members = vec![Seats::NONE; terms.teams.iter().max().map_or(0, |team| team.index() + 1)];
        for (seat, team) in (0..=u8::MAX).zip(&terms.teams) {
            members[team.index()] |= Seats::only(Seat(seat));
        }
        Self { content, terms, members }
    }

    #[doc(hidden)]
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    #[doc(hidden)]
    pub fn at(&self, tick: Tick) -> Moment<'_, G> {
        Moment { setup: self, tick }
    }

    #[doc(hidden)]
    pub fn shared_content(&self) -> Arc<G::Content> {
        self.content.clone()
    }

    #[inline]
    pub fn content(&self) -> &G::Content {
        &self.content
    }

    /// The name of the [`Mode`].
    pub fn mode(&self) -> &str {
        &self.terms.mode
    }

    #[inline]
    pub fn authority(&self) -> Authority {
        self.terms.authority
    }

    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + use<G> {
        (0..self.terms.teams.len() as u8).map(Seat)
    }

    pub fn teams(&self) -> impl ExactSizeIterator<Item = Team> + use<G> {
        (0..self.members.len() as u8).map(Team)
    }

    /// Team zero for a seat that the match does not have.
    #[inline]
    pub fn team(&self, seat: Seat) -> Team {
        self.terms.teams.get(seat.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn members(&self, team: Team) -> Seats {
        self.members.get(team.index()).copied().unwrap_or_default()
    }

    /// What the seat's player has brought. It is empty for a bot, and every client knows every seat's.
    #[inline]
    pub fn loadout(&self, seat: Seat) -> &Loadout {
        static EMPTY: Loadout = Loadout::new();
        self.terms.loadouts.get(seat.index()).unwrap_or(&EMPTY)
    }

    /// The tick of the starting world. It is not zero after a countdown.
    pub fn start(&self) -> Tick {
        self.terms.start
    }

    /// The last tick that the match can reach.
    pub fn deadline(&self) -> Tick {
        self.terms.deadline
    }

    /// The nearest whole number of ticks.
    #[inline]
    pub fn ticks(&self, seconds: f32) -> u32 {
        (seconds * G::TICK_RATE as f32 + 0.5) as u32
    }

    /// Random numbers that are the same throughout the match.
    pub fn random(&self, key: impl Into<RandomKey>, purpose: &str) -> Random {
        Random::new(self.terms.seed, Tick(u32::MAX), key.into(), purpose)
    }
}
