//! The `lockstep` authority: the room orders inputs into frames and relays them. It runs no rules, and waits for nobody.

mod audit;
mod checkpoints;
mod feed;
mod rerun;
mod trial;

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Game, Outcome, Schema, Seat, Seats, Setup, Tick};
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::inputs::has_more;
use matchlock_protocol::lockstep::{Frame, Log, Position};
use matchlock_protocol::message::{Notice, Remark};
use matchlock_replay::{Header, Mark, Plan, Sample};
use matchlock_wire::BitWriter;

use self::audit::Audit;
use self::feed::Feed;
pub use self::rerun::Rerun;
use self::trial::Trial;
use crate::clients::Clients;
use crate::{Counters, Job, Outbox, Room, Stage};

/// What the reliable stream may take of a packet. Frames that do not fit beside it go on it.
const STREAM_BYTES: usize = 800;

/// A client that is catching up gets so many more packets a tick.
const EXTRA_PACKETS: usize = 3;

/// How often one seat's word that the match has ended has the log run. A false one costs only time on another thread.
const CLAIMS_A_SEAT: u8 = 3;

/// While nobody plays, the log is run this often.
const DESERTED_SECONDS: u32 = 30;

pub struct LockstepRoom<G: Game> {
    schema: Arc<Schema>,
    setup: Setup<G>,
    clients: Clients<Feed>,
    log: Log,
    /// The newest frame, and a copy for the log to code the next against.
    frame: Frame,
    coded: Frame,
    audit: Audit,
    trial: Trial<G>,
    /// By seat.
    claims: Vec<u8>,
    attended: Tick,
    result: Option<(Tick, Outcome)>,
    replay: Option<Vec<u8>>,
    /// Those that no replay has taken yet.
    marks: Vec<Mark>,
    spare: BitWriter,
}

impl<G: Game> LockstepRoom<G> {
    /// Tick `n` is due `n` periods after `origin`.
    pub fn new(schema: Arc<Schema>, setup: Setup<G>, content: ContentId, origin: Duration) -> Self {
        let seats = setup.seats().len();
        Self {
            clients: Clients::new(schema.clone(), setup.terms().clone(), content, origin),
            log: Log::default(),
            frame: Frame::new(&schema.input, seats),
            coded: Frame::new(&schema.input, seats),
            audit: Audit::new(schema.clone(), seats),
            trial: Trial::new(schema.clone(), &setup),
            claims: vec![0; seats],
            attended: Tick(0),
            result: None,
            replay: None,
            marks: Vec::new(),
            spare: BitWriter::default(),
            schema,
            setup,
        }
    }

    /// The newest.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Whether a seat's input in the newest frame was the one that its client meant for it.
    pub fn was_on_time(&self, seat: Seat) -> bool {
        self.clients.was_on_time(seat)
    }

    fn order_frame(&mut self) {
        let tick = self.clients.tick;
        self.frame.tick = tick;
        for seat in self.setup.seats() {
            self.frame.set(seat, self.clients.input(seat).map(|(words, _)| words));
            if self.frame.input(seat).is_some() {
                self.audit.note_input(seat, tick);
                self.attended = tick;
            }
        }
        self.log.push(&self.frame, &mut self.coded, (&self.schema.input, G::TICK_RATE), &mut self.spare);

        self.audit.tick(tick, self.clients.linked());
        let is_deserted =
            tick.since(self.attended.max(self.setup.start())) >= DESERTED_SECONDS * G::TICK_RATE;
        if is_deserted {
            self.attended = tick;
        }
        self.trial.is_wanted |= is_deserted || tick == self.setup.deadline();
    }

    fn conclude(&mut self) {
        let finding = match self.trial.poll() {
            Some(Ok(finding)) => finding,
            Some(Err(mistaken)) => return self.audit.suspend(mistaken),
            None => return,
        };
        let mut outcome = finding.outcome;
        let found = self.audit.judge(&finding.hashes, &finding.differences);
        self.marks.extend(found.iter().map(Mark::from));
        outcome.flags.extend(found);
        self.clients.broadcast_result(&Notice::Result(finding.end, outcome.clone()));
        (self.result, self.replay) = (Some((finding.end, outcome)), finding.replay);
    }

    fn send(&mut self, now: Duration, outbox: &mut dyn Outbox) {
        self.clients.keep_up_links(now, outbox);
        for (seat, tick) in self.audit.requests.drain(..) {
            self.clients.tell(seat, &Notice::Show(tick));
        }
        let (tick, mut seats) = (self.clients.tick, Seats::ALL);
        for (seat, client) in self.clients.iter_mut() {
            if self.audit.wants_restart(seat, client.kept.restart_point(), tick) {
                client.kept.restart(&mut client.link, self.audit.restart(seat, tick));
            }
            client.kept.stream(&mut client.link, &self.log, &mut self.spare);
        }
        let end = self.result.as_ref().map(|&(end, _)| end);
        for _ in 0..=EXTRA_PACKETS {
            self.clients.send((now, STREAM_BYTES), seats, outbox, |client, out, _| {
                client.kept.write(out, &self.log, tick, &mut client.inputs);
                end.is_some_and(|end| client.kept.has(end))
            });
            let behind = self
                .clients
                .iter_mut()
                .filter(|(_, client)| client.link.channel.backlog() > 2 * STREAM_BYTES);
            seats = behind.map(|(seat, _)| seat).collect();
        }
    }
}

impl<G: Game> Room for LockstepRoom<G> {
    fn attach(&mut self, seat: Seat, name: &str, now: Duration) {
        self.clients.attach(seat, name, now, Feed::default());
    }

    fn detach(&mut self, seat: Seat) {
        self.clients.detach(seat);
    }

    fn receive(&mut self, seat: Seat, packet: &[u8], now: Duration) {
        let mut position = None;
        let arrival = self.clients.receive(seat, packet, now, |rest, _, _| {
            position = has_more(rest)?.then(|| Position::read(rest)).transpose()?;
            Ok(None)
        });
        let Some(feed) = arrival.and(self.clients.get_mut(seat)).map(|client| &mut client.kept) else {
            return;
        };
        position.into_iter().for_each(|position| feed.acknowledge(position, self.log.last()));
        let present_epoch = feed.epoch();
        while let Some(remark) = self.clients.next_remark(seat) {
            match remark {
                Remark::Sums { epoch, .. } if epoch != present_epoch => {}
                Remark::Sums { first, hashes, .. } => self.audit.count(seat, first, &hashes),
                Remark::World(tick, packed) => self.audit.take_world(seat, tick, packed.into_vec()),
                Remark::Ended if self.claims[seat.index()] < CLAIMS_A_SEAT => {
                    self.claims[seat.index()] += 1;
                    self.trial.claimants |= Seats::only(seat);
                    self.trial.is_wanted = true;
                }
                _ => self.clients.counters.packets_malformed += 1,
            }
        }
    }

    fn prefetch(&self) {
        self.clients.prefetch();
    }

    fn next_tick_at(&self) -> Duration {
        self.clients.next_tick_at()
    }

    fn tick(&mut self, now: Duration, outbox: &mut dyn Outbox) {
        self.clients.begin_tick();
        if self.result.is_none() {
            self.conclude();
        }
        if self.result.is_none() && self.clients.tick <= self.setup.deadline() {
            self.order_frame();
        }
        self.send(now, outbox);
    }

    fn stage(&self) -> Stage {
        self.clients.stage()
    }

    fn result(&self) -> Option<(Tick, &Outcome)> {
        self.result.as_ref().map(|(tick, outcome)| (*tick, outcome))
    }

    fn counters(&self) -> Counters {
        let (checksums_agreed, checksums_disputed) = (self.audit.agreed, self.audit.disputed);
        Counters { checksums_agreed, checksums_disputed, ..self.clients.counters }
    }

    fn replay_header(&self, content: Vec<u8>) -> (Header, Plan) {
        let terms = self.setup.terms();
        let header = Header::new(G::NAME, &self.schema, terms.clone(), content);
        (Header { is_log: true, ..header }, Plan::new(self.schema.clone(), terms.teams.len()))
    }

    fn record(&mut self, plan: &Plan, sample: &mut Sample, marks: &mut Vec<Mark>) -> bool {
        marks.append(&mut self.marks);
        let is_play = self.frame.tick == self.clients.tick && self.frame.tick >= self.setup.start();
        if is_play {
            self.clients.take_bookmarks(marks);
            sample.restart(self.frame.tick);
            for (seat, words) in self.setup.seats().filter_map(|seat| Some((seat, self.frame.input(seat)?))) {
                plan.add_input(sample, seat, Some(0)).copy_from_slice(words);
            }
        }
        is_play
    }

    fn take_job(&mut self) -> Option<Job> {
        self.trial.take_job(&self.log, self.audit.exhibits()).filter(|_| self.result.is_none())
    }

    fn take_replay(&mut self) -> Option<Vec<u8>> {
        self.replay.take()
    }
}
