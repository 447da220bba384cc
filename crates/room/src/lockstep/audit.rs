//! Compares the clients' checksums, and keeps a checkpoint that they agree on.
//!
//! A majority only decides who is started afresh. Nobody is flagged for a desync until the log has been run, so a tie
//! accuses nobody, and a lying majority accuses only itself.

use std::sync::Arc;

use matchlock_core::{Difference, Flag, Image, Offence, Schema, Seat, Seats, Tick};
use matchlock_protocol::images;
use matchlock_protocol::lockstep::is_checkpoint;

use super::checkpoints::{Checkpoints, Vouched};
use super::feed::RestartPoint;

/// In seconds: how long a frame's checksums are taken; how long a tie stands before each side is asked for its world;
/// how long a seat may play with no recent checksum; the least time between restarts; how much further back than the
/// checkpoint a client must be to get it.
const POLL_OPEN: u32 = 15;
const TIE: u32 = 2;
const WITHHOLDING: u32 = 20;
const RESTARTS_APART: u32 = 5;
const WORTH_A_CHECKPOINT: u32 = 5;

const MAX_KEPT_POLLS: usize = 16_384;

/// The checksums of one frame.
#[derive(Default, Clone)]
struct Poll {
    tick: Tick,
    votes: Vec<(u64, Seats)>,
    agreed: Option<u64>,
}

impl Poll {
    fn voters(&self) -> Seats {
        self.votes.iter().fold(Seats::NONE, |all, &(_, seats)| all | seats)
    }

    /// The voters that are not in a side larger than every other.
    fn apart(&self) -> Seats {
        let is_largest = |&&(hash, seats): &&(u64, Seats)| {
            self.votes.iter().all(|it| it.0 == hash || it.1.len() < seats.len())
        };
        self.voters().without(self.votes.iter().find(is_largest).map_or(Seats::NONE, |vote| vote.1))
    }

    fn voters_for(&self, hash: u64) -> Seats {
        self.votes.iter().find(|vote| vote.0 == hash).map_or(Seats::NONE, |vote| vote.1)
    }
}

/// A seat's own world, at the first frame on which it differed from another's.
#[derive(Clone)]
pub struct Exhibit {
    pub seat: Seat,
    pub tick: Tick,
    pub world: Image,
}

#[derive(Default, Clone)]
struct Record {
    /// Frames with its input, less two for each checksum.
    unchecked: u32,
    withheld: Option<Tick>,
    /// The frame of its exhibit, once that has been asked for.
    asked: Option<Tick>,
    is_suspended: bool,
    restarted: Option<Tick>,
    /// The tick and hash of each checkpoint that it was given.
    given: Vec<(Tick, u64)>,
}

pub struct Audit {
    /// The worlds to ask for.
    pub requests: Vec<(Seat, Tick)>,
    /// Checksums that were, and were not, those of a majority.
    pub agreed: u64,
    pub disputed: u64,
    schema: Arc<Schema>,
    tick: Tick,
    electorate: Seats,
    /// A ring by tick.
    polls: Vec<Poll>,
    /// Those that have closed, of checkpoints and of the frames on which a seat began to stand apart.
    kept: Vec<Poll>,
    /// In the last that has closed.
    apart: Seats,
    /// By seat.
    records: Vec<Record>,
    exhibits: Vec<Exhibit>,
    checkpoints: Checkpoints,
}

impl Audit {
    pub fn new(schema: Arc<Schema>, seats: usize) -> Self {
        Self {
            requests: Vec::new(),
            agreed: 0,
            disputed: 0,
            tick: Tick(0),
            electorate: Seats::NONE,
            polls: vec![Poll::default(); (POLL_OPEN * schema.tick_rate) as usize],
            kept: Vec::new(),
            apart: Seats::NONE,
            records: vec![Record::default(); seats],
            exhibits: Vec::new(),
            checkpoints: Checkpoints::default(),
            schema,
        }
    }

    pub fn exhibits(&self) -> &[Exhibit] {
        &self.exhibits
    }

    /// Opens the poll of a new frame.
    pub fn tick(&mut self, tick: Tick, linked: Seats) {
        (self.tick, self.electorate) = (tick, linked);
        let (index, rate) = (tick.0 as usize % self.polls.len(), self.schema.tick_rate);
        let poll = &mut self.polls[index];
        let apart = poll.apart();
        let is_new_quarrel = !apart.without(std::mem::replace(&mut self.apart, apart)).is_empty();
        let is_sample = is_checkpoint(poll.tick, rate) && !poll.votes.is_empty();
        if (is_new_quarrel || is_sample) && self.kept.len() < MAX_KEPT_POLLS {
            self.kept.push(poll.clone());
        }
        (poll.tick, poll.agreed) = (tick, None);
        poll.votes.clear();

        let tied = self.poll(tick - TIE * rate).filter(|poll| poll.agreed.is_none() && poll.votes.len() > 1);
        if let Some((tick, seats)) = tied.map(|poll| (poll.tick, poll.voters())) {
            seats.iter().for_each(|seat| self.ask_for_exhibit(seat, tick));
        }
    }

    pub fn note_input(&mut self, seat: Seat, tick: Tick) {
        let record = &mut self.records[seat.index()];
        record.unchecked += 1;
        if record.unchecked >= WITHHOLDING * self.schema.tick_rate {
            (record.unchecked, record.is_suspended) = (0, true);
            record.withheld.get_or_insert(tick);
        }
    }

    pub fn count(&mut self, seat: Seat, first: Tick, hashes: &[u64]) {
        for (tick, &hash) in (first.0..=self.tick.0).map(Tick).zip(hashes) {
            if !self.records[seat.index()].is_suspended {
                self.count_one(seat, tick, hash);
            }
        }
    }

    fn count_one(&mut self, seat: Seat, tick: Tick, hash: u64) {
        let index = tick.0 as usize % self.polls.len();
        let poll = &mut self.polls[index];
        if tick == Tick(0) || poll.tick != tick || poll.voters().contains(seat) {
            return;
        }
        let unchecked = &mut self.records[seat.index()].unchecked;
        *unchecked = unchecked.saturating_sub(2);
        match poll.votes.iter_mut().find(|vote| vote.0 == hash) {
            Some((_, seats)) => *seats |= Seats::only(seat),
            None => poll.votes.push((hash, Seats::only(seat))),
        }
        let alike = poll.voters_for(hash).len();
        let is_decisive = poll.agreed.is_none() && alike * 2 > (self.electorate | poll.voters()).len();
        if is_decisive {
            poll.agreed = Some(hash);
        }
        let Some(agreed) = poll.agreed else { return };
        let compared = if is_decisive { poll.voters() } else { Seats::only(seat) };
        let vouched = Vouched { tick, hash: agreed, by: poll.voters_for(agreed) };
        let minority = compared.without(vouched.by);
        self.agreed += (compared.len() - minority.len()) as u64;
        self.disputed += minority.len() as u64;
        for seat in minority.iter() {
            self.ask_for_exhibit(seat, tick);
            let record = &mut self.records[seat.index()];
            record.is_suspended |= vouched.by.len() > 1 && record.restarted < Some(tick);
        }
        if is_checkpoint(tick, self.schema.tick_rate) {
            self.requests.extend(self.checkpoints.want(vouched).map(|seat| (seat, tick)));
        }
    }

    /// Has these seats started afresh: their worlds have ended a match that goes on.
    pub fn suspend(&mut self, seats: Seats) {
        seats.iter().for_each(|seat| self.records[seat.index()].is_suspended = true);
    }

    fn ask_for_exhibit(&mut self, seat: Seat, tick: Tick) {
        if self.records[seat.index()].asked.is_none() {
            self.records[seat.index()].asked = Some(tick);
            self.requests.push((seat, tick));
        }
    }

    /// Takes a packed world, if it is the wanted checkpoint or the seat's exhibit.
    pub fn take_world(&mut self, seat: Seat, tick: Tick, packed: Vec<u8>) {
        let is_exhibit =
            self.records[seat.index()].asked == Some(tick) && self.exhibits.iter().all(|it| it.seat != seat);
        let is_wanted = self.checkpoints.is_wanted(tick);
        let Some(Ok(world)) = (is_exhibit || is_wanted).then(|| images::unpack(&self.schema, tick, &packed))
        else {
            return;
        };
        self.checkpoints.offer(tick, world.hash().0, packed);
        if is_exhibit {
            self.exhibits.push(Exhibit { seat, tick, world });
        }
    }

    pub fn wants_restart(&self, seat: Seat, point: RestartPoint, now: Tick) -> bool {
        let (record, rate) = (&self.records[seat.index()], self.schema.tick_rate);
        let is_due =
            record.is_suspended && record.restarted.is_none_or(|last| now >= last + RESTARTS_APART * rate);
        match (point, self.checkpoints.newest_for(seat, !record.is_suspended)) {
            (RestartPoint::Unheard, _) => false,
            (RestartPoint::Arriving(frame), Some((vouched, _))) => {
                is_due || vouched.tick > frame + WORTH_A_CHECKPOINT * rate
            }
            _ => is_due,
        }
    }

    /// Returns the checkpoint to start the seat from.
    pub fn restart(&mut self, seat: Seat, now: Tick) -> Option<(Tick, &[u8])> {
        let record = &mut self.records[seat.index()];
        record.restarted = Some(now);
        let (Vouched { tick, hash, .. }, packed) =
            self.checkpoints.newest_for(seat, !std::mem::take(&mut record.is_suspended))?;
        if record.given.last() != Some(&(tick, hash)) {
            record.given.push((tick, hash));
        }
        Some((tick, packed))
    }

    /// `truth` has the hash of each tick from the first, and `differences` what is wrong with each exhibit.
    pub fn judge(&self, truth: &[u64], differences: &[(Seat, Tick, Difference)]) -> Vec<Flag> {
        let is_false =
            |tick: Tick, hash: u64| truth.get(tick.0.wrapping_sub(1) as usize).is_some_and(|&it| it != hash);
        let mut flags = Vec::new();
        for (seat, record) in (0..=u8::MAX).map(Seat).zip(&self.records) {
            let misled =
                record.given.iter().find(|&&(tick, hash)| is_false(tick, hash)).map(|&(tick, _)| tick);
            let lied = |poll: &&Poll| {
                poll.votes.iter().any(|vote| vote.1.contains(seat) && is_false(poll.tick, vote.0))
            };
            let first = self.kept.iter().chain(&self.polls).filter(lied).map(|poll| poll.tick).min();
            if let Some(tick) = first.filter(|&tick| misled.is_none_or(|misled| tick <= misled)) {
                let evidence = match differences.iter().find(|found| (found.0, found.1) == (seat, tick)) {
                    Some((.., Difference { path, left, right })) => {
                        format!("on frame {tick} its {path} was {left}, and the inputs give {right}")
                    }
                    None => format!("its checksum of frame {tick} is not the one that the inputs give"),
                };
                flags.push(Flag::new(seat, tick, Offence::Desync, evidence));
            }
            let evidence = || format!("it played for {WITHHOLDING} seconds without the checksums of them");
            flags.extend(record.withheld.map(|tick| Flag::new(seat, tick, Offence::Withholding, evidence())));
        }
        flags
    }

    fn poll(&self, tick: Tick) -> Option<&Poll> {
        Some(&self.polls[tick.0 as usize % self.polls.len()]).filter(|poll| poll.tick == tick)
    }
}
