//! One simulated match, tick by tick.

use std::io;
use std::time::{Duration, Instant};

use matchlock_core::{Game, Image, Outcome, Seat, Tick};
use matchlock_protocol::images;
use matchlock_protocol::lockstep::is_checkpoint;
use matchlock_replay::{Header, Mark, Sample, Writer};
use matchlock_room::{Room, Stage};

use crate::Report;
use crate::player::Player;
use crate::referee::Referee;
use crate::server::Server;
use crate::tally::Tally;
use crate::truth::Truth;

/// How long the clients get to converge once the network has healed, in seconds.
const HEALING: u32 = 25;

pub struct Run<G: Game> {
    pub server: Server<G>,
    players: Vec<Player<G>>,
    truth: Truth,
    referee: Option<Referee<G>>,
    tally: Tally,
    comeback: Comeback,
    checkpoint_bytes: Option<usize>,
    recording: Option<(Header, Sample, Writer<Vec<u8>>)>,
}

/// The last player's return. Each time is the real one that its client has taken.
#[derive(Clone, Copy)]
enum Comeback {
    None,
    Due(Tick),
    Returning(Tick, Duration),
    /// With the ticks that it took.
    Back(u32, Duration),
}

impl<G: Game> Run<G> {
    pub fn new(
        server: Server<G>,
        players: Vec<Player<G>>,
        truth: Truth,
        referee: Option<Referee<G>>,
        return_at: Option<Tick>,
    ) -> Self {
        let comeback = return_at.map_or(Comeback::None, Comeback::Due);
        Self {
            server,
            players,
            truth,
            referee,
            tally: Tally::default(),
            comeback,
            checkpoint_bytes: None,
            recording: None,
        }
    }

    pub fn begin_recording(&mut self, content: Vec<u8>) -> io::Result<()> {
        let (mut header, plan) = self.server.hosting().replay_header(content);
        let players = header.roster.iter_mut().take(self.players.len()).enumerate();
        players.for_each(|(seat, player)| *player = Some(format!("simulated-{seat}")));
        self.recording = Some((header.clone(), plan.sample(), Writer::new(Vec::new(), &header, plan)?));
        Ok(())
    }

    /// Under lockstep the file is the one that the room has made from its log.
    pub fn end_recording(&mut self, outcome: Option<Outcome>) -> io::Result<Vec<u8>> {
        let (header, _, mut writer) = self.recording.take().ok_or(io::ErrorKind::NotFound)?;
        if let Some(made) = self.server.hosting().take_replay() {
            writer = writer.complete(&header, made, Vec::new())?;
        }
        writer.close(outcome)
    }

    pub fn play(&mut self) -> Result<Report, String> {
        while self.server.room.current_tick() < self.server.room.setup().start() {
            self.tick()?;
        }
        let before = self.bytes();
        let (end, ruled) = loop {
            let now = self.server.room.current_tick();
            for player in self.players.iter_mut().filter(|player| player.restarts_after(now)) {
                player.reopen(&self.truth).map_err(|cause| cause.to_string())?;
            }
            self.tick()?;
            self.players
                .iter_mut()
                .for_each(|player| player.count_step(&self.server, &self.truth, &mut self.tally));
            self.tally.count_step(&self.truth, self.server.room.setup());
            self.watch_comeback()?;
            if let Some((end, outcome)) = self.server.room.result() {
                break (end, outcome.without_review());
            }
        };
        let after = self.bytes();

        self.players.iter().for_each(|player| player.radio.borrow_mut().route.heal());
        let mut not_converged = None;
        for _ in 0..HEALING * G::TICK_RATE {
            self.tick()?;
            not_converged = self.straggler();
            if not_converged.is_none() {
                break;
            }
        }
        let (tick, outcome) = self.server.hosting().result().ok_or("the room gave no result")?;
        if (tick, outcome.without_review()) != (end, ruled) {
            return Err(format!("the room's result, of tick {tick}, is not the one that its frames give"));
        }
        let outcome = outcome.clone();
        let report = self.report(end, outcome, [after[0] - before[0], after[1] - before[1]]);
        Ok(Report { converged: not_converged.is_none(), not_converged, ..report })
    }

    fn tick(&mut self) -> Result<(), String> {
        let (now, stage) = (self.server.hosting().next_tick_at(), self.server.room.stage());
        for player in &mut self.players {
            // A clock is read only when a return is timed, since wasm has none.
            let began = matches!(self.comeback, Comeback::Returning(..)).then(Instant::now);
            player.run(now, stage == Stage::Playing, &self.truth, &mut self.tally)?;
            player.busy = began.map_or(Duration::ZERO, |began| began.elapsed());
        }
        self.server.tick(now);
        self.truth.record(&self.server.room, stage <= Stage::Playing);
        if let Some(referee) = self.referee.as_mut().filter(|_| stage <= Stage::Playing) {
            referee.observe(&self.server.room);
        }
        if let Some((_, sample, writer)) = &mut self.recording {
            let mut marks: Vec<Mark> = Vec::new();
            let is_play = self.server.hosting().record(writer.plan(), sample, &mut marks);
            let written = if is_play { writer.push_marked(sample, &mut marks) } else { Ok(()) };
            let written = written.and_then(|()| writer.mark_all(marks));
            written.map_err(|cause| cause.to_string())?;
        }
        self.measure_checkpoint()?;
        let divergence = self.server.room.divergence();
        divergence.map_or(Ok(()), |difference| Err(format!("after a rollback, {difference}")))
    }

    /// Under lockstep.
    fn measure_checkpoint(&mut self) -> Result<(), String> {
        let (room, schema) = (&self.server.room, &self.truth.schema);
        if self.server.relay.is_some() && is_checkpoint(room.current_tick(), G::TICK_RATE) {
            let mut image = Image::new(schema);
            image.save(schema, room.world()).map_err(|cause| cause.to_string())?;
            let bytes = images::pack(schema, room.current_tick(), &image).len();
            self.checkpoint_bytes = self.checkpoint_bytes.max(Some(bytes));
        }
        Ok(())
    }

    fn watch_comeback(&mut self) -> Result<(), String> {
        let (now, Some(player)) = (self.server.room.current_tick(), self.players.last_mut()) else {
            return Ok(());
        };
        self.comeback = match self.comeback {
            Comeback::Due(tick) if tick <= now => {
                player.reopen(&self.truth).map_err(|cause| cause.to_string())?;
                Comeback::Returning(now, Duration::ZERO)
            }
            Comeback::Returning(since, busy) if player.is_in_control(&self.server) => {
                Comeback::Back(now.since(since), busy + player.busy)
            }
            Comeback::Returning(since, busy) => Comeback::Returning(since, busy + player.busy),
            other => other,
        };
        Ok(())
    }

    /// Down, then up.
    fn bytes(&self) -> [u64; 2] {
        [self.server.bytes_sent(), self.players.iter().map(|player| player.radio.borrow().bytes_sent).sum()]
    }

    fn straggler(&self) -> Option<String> {
        let mut honest = self.players.iter().enumerate().filter(|(_, player)| player.cheater.is_none());
        honest.find_map(|(seat, player)| match player.has_result() {
            true => player
                .state
                .difference(&self.truth)
                .map(|difference| format!("for seat {seat}, {difference}")),
            false => Some(format!("seat {seat} has no result")),
        })
    }

    fn report(&self, end: Tick, outcome: Outcome, [down, up]: [u64; 2]) -> Report {
        let (room, tally) = (&self.server.room, &self.tally);
        let ticks = end.since(room.setup().start());
        let client_seconds = self.players.len() as f64 * f64::from(ticks) / f64::from(G::TICK_RATE);
        let cheaters: Vec<Seat> =
            self.players.iter().filter_map(|player| Some(player.cheater.as_ref()?.seat)).collect();
        let confirmed = self.referee.as_ref().map(|referee| referee.confirmed(end));
        Report {
            ticks,
            flagged: outcome.flagged().iter().collect(),
            outcome,
            state_hash: Image::hash_of(&self.truth.schema, room.world()),
            checkpoint_bytes: self.checkpoint_bytes,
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
            reconnects: self.server.links.saturating_sub(self.players.len() as u32),
            cheaters,
            forged_hits_applied: self.referee.as_ref().map(|referee| referee.forged),
            true_hits: confirmed.map(|(count, _)| count),
            true_hits_confirmed: confirmed.and_then(|(_, share)| share),
            speed_gain: (tally.earned > 0.0).then(|| tally.sped / tally.earned - 1.0),
            return_ms: match self.comeback {
                Comeback::Back(ticks, busy) => {
                    Some((f64::from(ticks) / f64::from(G::TICK_RATE) + busy.as_secs_f64()) * 1000.0)
                }
                _ => None,
            },
            converged: false,
            not_converged: None,
        }
    }
}
