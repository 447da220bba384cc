//! The process of Matchlock's clients. Each has a socket of its own, and all but [mates](mate) are the real `Client`.
//!
//! An empty line of input asks for their totals, and a number for so many more matches.

pub mod browser;
mod link;
pub mod lobby;
mod mate;
mod pilots;

use std::net::SocketAddr;
use std::ops::AddAssign;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use matchlock::{Game, Schema};
use matchlock_client::{Autopilot, Client, Status};
use matchlock_core::Image;
use matchlock_protocol::admission::MatchId;
use mechs::{Mechs, TEAMS};

use self::link::Link;
use self::lobby::{Lobby, Seated};
use self::mate::Mate;
use self::pilots::{Fidget, LightPilot, Pilot};
use super::games::arena::Arena;
use super::games::crowd::Crowd;
use super::load::{Load, Play};
use super::{Result, input_lines};

/// Clients that are due within this long of each other share a wake-up.
const STEP: Duration = Duration::from_millis(1);

struct Player<G: Game, P> {
    /// That of its account.
    number: usize,
    /// Its match, and its team if that is of Mechs.
    team: (MatchId, usize),
    client: Client<G, Link>,
    pilot: P,
}

#[derive(Default, Clone, Copy)]
struct Totals {
    states: u64,
    bytes: u64,
    damage: u64,
    ticks_played: u64,
}

pub fn play(load: Load, matches: usize, server: SocketAddr) -> Result {
    match load.play {
        Play::Arena | Play::Tenfold | Play::Duel => drive::<Arena, Fidget>(load, matches, server),
        Play::Crowd => drive::<Crowd, Fidget>(load, matches, server),
        Play::Mechs | Play::Teams => drive::<Mechs, LightPilot>(load, matches, server),
        Play::MechsUnder(_) => drive::<Mechs, Autopilot<Mechs>>(load, matches, server),
    }
}

fn drive<G: Game, P: Pilot<G>>(load: Load, matches: usize, server: SocketAddr) -> Result {
    let (schema, mut lobby) = (Arc::new(Schema::of::<G>()?), Lobby::<G>::open(load, server)?);
    lobby.add_players(matches * load.play.seats());

    // Each has the time of its next update beside it, so that a look at them all is quick.
    let mut players: Vec<(Duration, Box<Player<G, P>>)> = Vec::new();
    let mut leaderless = Vec::new();
    let (began, orders) = (Instant::now(), input_lines());
    let (mut finished, mut spare) = (Totals::default(), Image::new(&schema));
    loop {
        let now = began.elapsed();
        while let Some((Seated { number, link, admission }, content)) = lobby.next_seated()? {
            // Seats go to the teams in turn.
            let team = (admission.match_id, admission.seat.index() % TEAMS);
            if load.play == Play::Teams && admission.seat.index() >= TEAMS {
                leaderless.push((team, Mate::new(admission.seat, link)));
            } else {
                let client = Client::new(schema.clone(), content, link);
                let client = if load.play.predicts() { client } else { client.without_prediction() };
                players.push((now, Box::new(Player { number, team, client, pilot: P::new(number) })));
            }
            let leader = players.iter_mut().rfind(|(_, player)| player.team == team);
            if let Some(mates) = leader.and_then(|(_, player)| player.pilot.mates()) {
                mates.extend(leaderless.extract_if(.., |(its, _)| *its == team).map(|(_, mate)| mate));
            }
        }
        let has_ended = |(due, player): &mut (Duration, Box<Player<G, P>>)| {
            if *due > now {
                return false;
            }
            *due = player.update(began.elapsed(), &mut spare);
            player.client.is_closed()
        };
        for (_, mut player) in players.extract_if(.., has_ended) {
            if let Status::Lost(cause) = player.client.status() {
                return Err(format!("a client has lost its link: {cause}").into());
            }
            finished += Totals { ticks_played: 0, ..player.totals() };
            if load.plays_again {
                lobby.queue(player.number);
            }
        }
        match orders.try_recv().as_deref() {
            Ok("") => report(finished, players.iter_mut().map(|(_, player)| &mut **player)),
            Ok(matches) => lobby.add_players(matches.parse::<usize>()? * load.play.seats()),
            Err(_) => {}
        }
        sleep((now + STEP).saturating_sub(began.elapsed()));
    }
}

fn report<'a, G: Game, P: Pilot<G> + 'a>(
    mut all: Totals,
    players: impl Iterator<Item = &'a mut Player<G, P>>,
) {
    players.for_each(|player| all += player.totals());
    println!("{} {} {} {}", all.states, all.bytes, all.damage, all.ticks_played);
}

impl<G: Game, P: Pilot<G>> Player<G, P> {
    /// Returns when the next is due.
    fn update(&mut self, now: Duration, spare: &mut Image) -> Duration {
        self.pilot.steer(&mut self.client, now, spare);
        self.client.update(now);
        self.client.next_update()
    }

    fn totals(&mut self) -> Totals {
        let client = &mut self.client;
        let ticks_played =
            client.setup().map_or(0, |setup| client.received_tick().since(setup.start())).into();
        let mut totals = Totals {
            states: client.statistics().snapshots,
            bytes: client.transport_mut().bytes_received(),
            damage: client.welcome().map_or(0, |welcome| self.pilot.damage(welcome.seat).into()),
            ticks_played,
        };
        for mate in self.pilot.mates().into_iter().flatten() {
            totals +=
                Totals { states: mate.snapshots, bytes: mate.link.bytes_received(), damage: 0, ticks_played };
        }
        totals
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.states += other.states;
        self.bytes += other.bytes;
        self.damage += other.damage;
        self.ticks_played += other.ticks_played;
    }
}
