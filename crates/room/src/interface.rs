//! What a host sees of a match, whatever its game and authority.

use std::ops::AddAssign;
use std::time::Duration;

use matchlock_core::{Outcome, Seat, Tick};
use matchlock_replay::{Header, Mark, Plan, Sample};

/// One match. Every `now` is the time since one fixed moment of the caller's choice.
pub trait Room: Send {
    /// Gives a seat to a link whose ticket is good. The caller closes any link that had it before.
    fn attach(&mut self, seat: Seat, name: &str, now: Duration);

    /// The seat's link is gone. A bot plays until another is attached.
    fn detach(&mut self, seat: Seat);

    /// Takes any bytes from a seat's link. What is not sound is dropped and counted.
    fn receive(&mut self, seat: Seat, packet: &[u8], now: Duration);

    /// Asks for the memory that the next packets and tick will use. It changes nothing.
    fn prefetch(&self) {}

    /// When [`tick`](Self::tick) is due.
    fn next_tick_at(&self) -> Duration;

    /// Runs one tick and sends each link its packet.
    fn tick(&mut self, now: Duration, outbox: &mut dyn Outbox);

    fn stage(&self) -> Stage;

    /// The last step's tick and the result, from [`Stage::Finished`] on.
    fn result(&self) -> Option<(Tick, &Outcome)>;

    fn counters(&self) -> Counters;

    /// What a replay of it begins with, and the widths of its samples. `content` is the packed form.
    fn replay_header(&self, content: Vec<u8>) -> (Header, Plan);

    /// Fills `sample` with the tick that has just run, and adds the marks since the last call. It returns false, and
    /// leaves `sample` alone, for a tick before the countdown's last or after the last that is played.
    fn record(&mut self, plan: &Plan, sample: &mut Sample, marks: &mut Vec<Mark>) -> bool;

    /// Work that must be done on another thread. The room hears of its end by itself.
    fn take_job(&mut self) -> Option<Job> {
        None
    }

    /// Once there is a result, if what was recorded is only a log: a replay that has the chunks and the highlights.
    fn take_replay(&mut self) -> Option<Vec<u8>> {
        None
    }
}

pub type Job = Box<dyn FnOnce() + Send>;

/// Where a room's packets go.
pub trait Outbox {
    fn send(&mut self, seat: Seat, packet: &[u8]);

    /// The room has let the seat's link go. Close it once what was sent before has left.
    fn close(&mut self, seat: Seat);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Countdown,
    Playing,
    /// There is a result, and it is on its way to the clients.
    Finished,
    /// Nothing more will be sent. Drop the room.
    Closed,
}

/// Totals since the room was made.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Counters {
    pub ticks: u64,
    pub packets_received: u64,
    /// Dropped: random, cut or oversized.
    pub packets_malformed: u64,
    /// Dropped: repeated, or older than one already used.
    pub packets_stale: u64,
    /// Dropped: more than a client has reason to send in one tick.
    pub packets_over_rate: u64,
    /// Dropped: NaN, out of range, or for a tick too far ahead.
    pub inputs_refused: u64,
    pub packets_sent: u64,
    pub bytes_sent: u64,
    /// Records sent as deltas, and the sum of their baselines' ages in ticks.
    pub deltas: u64,
    pub baseline_ticks: u64,
    /// Under lockstep: clients' checksums of single frames, by how they compared with a majority's.
    pub checksums_agreed: u64,
    pub checksums_disputed: u64,
}

impl AddAssign for Counters {
    fn add_assign(&mut self, other: Self) {
        self.ticks += other.ticks;
        self.packets_received += other.packets_received;
        self.packets_malformed += other.packets_malformed;
        self.packets_stale += other.packets_stale;
        self.packets_over_rate += other.packets_over_rate;
        self.inputs_refused += other.inputs_refused;
        self.packets_sent += other.packets_sent;
        self.bytes_sent += other.bytes_sent;
        self.deltas += other.deltas;
        self.baseline_ticks += other.baseline_ticks;
        self.checksums_agreed += other.checksums_agreed;
        self.checksums_disputed += other.checksums_disputed;
    }
}
