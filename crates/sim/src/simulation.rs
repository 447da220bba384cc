//! A whole match, with a client for each seat.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use matchlock_client::Content;
use matchlock_core::{Game, Image, Mode, Outcome, Schema, Setup, Terms};
use matchlock_replay::{Sample, Writer};
use matchlock_room::{Room, ServerRoom, Stage};

use crate::player::Player;
use crate::server::Server;
use crate::tally::Tally;
use crate::truth::Truth;
use crate::{Network, Report, SimulationError};

const COUNTDOWN: Duration = Duration::from_secs(5);

/// How long the clients get to converge once the network has healed, in seconds.
const HEALING: u32 = 25;

/// A whole match in virtual time: the real room, and for each seat a real client that the game's bot plays. One
/// seed gives one match, on every machine.
///
/// It fails if a client is ever sent a wrong value, something hidden from it, or an event twice. At the result the
/// network heals, and the [`Report`] says whether every client then converged.
pub struct Simulation<G: Game> {
    content: Arc<G::Content>,
    seed: u64,
    mode: Option<String>,
    time_limit: Option<Duration>,
    network: Network,
    check_rollbacks: bool,
}

impl<G: Game> Simulation<G> {
    /// The game's first mode, with seed 0, on a perfect network.
    pub fn new(content: Arc<G::Content>) -> Self {
        Self {
            content,
            seed: 0,
            mode: None,
            time_limit: None,
            network: Network::new(),
            check_rollbacks: false,
        }
    }

    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    #[must_use]
    pub fn mode(self, name: &str) -> Self {
        Self { mode: Some(name.to_owned()), ..self }
    }

    /// In place of the mode's.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }

    #[must_use]
    pub fn network(self, network: Network) -> Self {
        Self { network, ..self }
    }

    /// Rolls the world back on every tick and runs that tick again. The first field that differs is a failure.
    #[must_use]
    pub fn check_rollbacks(self, check_rollbacks: bool) -> Self {
        Self { check_rollbacks, ..self }
    }

    pub fn run(&self) -> Result<Report, SimulationError> {
        self.play(&mut self.start()?)
    }

    /// Like [`run`](Self::run), and returns the match's replay file too.
    pub fn record(&self) -> Result<(Report, Vec<u8>), SimulationError> {
        let (mut run, failure) =
            (self.start()?, |cause| SimulationError::Setting(format!("cannot record: {cause}")));
        let content = Content::<G>::pack(self.content.clone()).map_err(SimulationError::Setting)?;
        let (mut header, plan) = run.server.room.replay_header(content.packed);
        let players = header.roster.iter_mut().take(run.players.len()).enumerate();
        players.for_each(|(seat, player)| *player = Some(format!("simulated-{seat}")));
        run.recording = Some((plan.sample(), Writer::new(Vec::new(), &header, plan).map_err(failure)?));
        let report = self.play(&mut run)?;
        let (_, writer) = run.recording.expect("it was set above");
        Ok((report.clone(), writer.close(Some(report.outcome)).map_err(failure)?))
    }

    fn play(&self, run: &mut Run<G>) -> Result<Report, SimulationError> {
        run.play().map_err(|cause| SimulationError::Failed {
            seed: self.seed,
            tick: run.server.room.current_tick().0,
            cause,
        })
    }

    fn start(&self) -> Result<Run<G>, SimulationError> {
        self.network.check()?;
        let schema = Arc::new(Schema::of::<G>()?);
        let mut mode = Mode::find(&G::modes(&self.content), self.mode.as_deref())?;
        mode.time_limit = self.time_limit.unwrap_or(mode.time_limit);
        let setup = Setup::new(self.content.clone(), Terms::new(&mode, G::TICK_RATE, self.seed, COUNTDOWN)?);
        let content = Arc::new(Content::pack(self.content.clone()).map_err(SimulationError::Setting)?);

        let (truth, mut random) = (Truth::new(schema.clone()), Rng::with_seed(self.seed));
        let network = (&self.network, COUNTDOWN + mode.time_limit);
        let players = setup
            .seats()
            .take(setup.terms().open_seats.into())
            .map(|seat| Player::new(seat, content.clone(), &truth, network, &mut random));
        let players = players.collect::<Result<Vec<_>, _>>()?;
        let mut room = ServerRoom::new(schema, setup, content.id.clone(), Duration::ZERO);
        if self.check_rollbacks {
            room.check_rollbacks();
        }
        let server = Server::new(room, content.id.clone(), players.iter().map(|player| player.radio.clone()));
        Ok(Run { server, players, truth, tally: Tally::default(), recording: None })
    }
}

struct Run<G: Game> {
    server: Server<G>,
    players: Vec<Player<G>>,
    truth: Truth,
    tally: Tally,
    recording: Option<(Sample, Writer<Vec<u8>>)>,
}

impl<G: Game> Run<G> {
    fn play(&mut self) -> Result<Report, String> {
        while self.server.room.current_tick() < self.server.room.setup().start() {
            self.tick()?;
        }
        let before = self.bytes();
        let outcome = loop {
            self.tick()?;
            self.players.iter_mut().for_each(|player| player.count_step(&self.server.room, &mut self.tally));
            self.tally.count_step(&self.truth, self.server.room.setup());
            if let Some((_, outcome)) = self.server.room.result() {
                break outcome.clone();
            }
        };
        let after = self.bytes();
        let mut report = self.report(outcome, [after[0] - before[0], after[1] - before[1]]);

        self.players.iter().for_each(|player| player.radio.borrow_mut().route.heal());
        for _ in 0..HEALING * G::TICK_RATE {
            self.tick()?;
            report.not_converged = self.straggler();
            if report.not_converged.is_none() {
                break;
            }
        }
        let reconnects = self.server.links.saturating_sub(self.players.len() as u32);
        Ok(Report { converged: report.not_converged.is_none(), reconnects, ..report })
    }

    fn tick(&mut self) -> Result<(), String> {
        let (now, stage) = (self.server.room.next_tick_at(), self.server.room.stage());
        for player in &mut self.players {
            player.run(now, stage == Stage::Playing, &self.truth, &mut self.tally)?;
        }
        self.server.tick(now);
        self.truth.record(&self.server.room, stage <= Stage::Playing);
        if let Some((sample, writer)) = &mut self.recording {
            let mut marks = Vec::new();
            if self.server.room.record(writer.plan(), sample, &mut marks) {
                let written = writer
                    .push(sample)
                    .and_then(|()| marks.into_iter().try_for_each(|mark| writer.mark(mark)));
                written.map_err(|cause| cause.to_string())?;
            }
        }
        let divergence = self.server.room.divergence();
        divergence.map_or(Ok(()), |difference| Err(format!("after a rollback, {difference}")))
    }

    /// Down, then up.
    fn bytes(&self) -> [u64; 2] {
        [self.server.bytes_sent(), self.players.iter().map(|player| player.radio.borrow().bytes_sent).sum()]
    }

    fn straggler(&self) -> Option<String> {
        self.players.iter().enumerate().find_map(|(seat, player)| match player.has_result() {
            true => player
                .state
                .difference(&self.truth)
                .map(|difference| format!("for seat {seat}, {difference}")),
            false => Some(format!("seat {seat} has no result")),
        })
    }

    fn report(&self, outcome: Outcome, [down, up]: [u64; 2]) -> Report {
        let (room, tally) = (&self.server.room, &self.tally);
        let ticks = room.current_tick().since(room.setup().start());
        let client_seconds = self.players.len() as f64 * f64::from(ticks) / f64::from(G::TICK_RATE);
        Report {
            ticks,
            outcome,
            state_hash: Image::of(&self.truth.schema, room.world()).hash(),
            down_bytes_per_s: down as f64 / client_seconds,
            up_bytes_per_s: up as f64 / client_seconds,
            inputs_on_time: tally.on_time.value().unwrap_or_default(),
            corrections: tally.corrected.value().unwrap_or_default(),
            starved_frames: tally.starved.value(),
            view_lag_ms: tally.view_lag_ms.value(),
            view_lag_outside_outages_ms: tally.view_lag_outside_outages_ms.value(),
            control_outside_outages: tally.in_control.value(),
            hits: tally.agreed.count,
            hit_agreement: tally.agreed.value(),
            hidden: tally.hidden.value(),
            reconnects: 0,
            converged: false,
            not_converged: None,
        }
    }
}
