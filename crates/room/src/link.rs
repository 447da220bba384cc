//! The room's side of one client's link: the greeting, the rate limit, the pace of sending and the timeout.

use std::time::Duration;

use matchlock_protocol::lockstep::Header;
use matchlock_protocol::{Channel, CloseReason, Hello, LINK_TIMEOUT, Packet};
use matchlock_wire::{BitReader, BitWriter};

use crate::Counters;

/// A client has reason to send two packets a tick. The burst lets through what a long outage has queued.
const PACKETS_A_TICK: u32 = 4;
const PACKET_BURST: u32 = 512;

/// With no new acknowledgement for this long the link has stalled, and what is sent only waits in a queue.
const STALL: Duration = Duration::from_secs(1);
const STALLED_INTERVAL: Duration = Duration::from_millis(200);

/// What the stream takes of a packet that has no body. Each of its bytes goes twice.
const PREAMBLE_BYTES: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkState {
    AwaitingHello,
    /// The client is of our version, and is owed its welcome.
    Greeted,
    Open,
    Closing(CloseReason),
}

pub struct Link {
    pub state: LinkState,
    pub channel: Channel,
    heard_at: Duration,
    sent_at: Duration,
    /// The newest acknowledged packet, and when that was noticed.
    progress: (u64, Duration),
    allowance: u32,
    /// How many packets with no body are yet to go before the first that has one. Beside snapshots, a welcome that
    /// is full of loadouts would take many seconds.
    preamble: usize,
}

impl Link {
    pub fn new(now: Duration) -> Self {
        Self {
            state: LinkState::AwaitingHello,
            channel: Channel::default(),
            heard_at: now,
            sent_at: now,
            progress: (0, now),
            allowance: PACKET_BURST,
            preamble: 0,
        }
    }

    /// Deals with everything but the data of an open link, which it returns.
    #[inline]
    pub fn screen<'a>(
        &mut self,
        packet: &'a [u8],
        ours: Hello,
        now: Duration,
        counters: &mut Counters,
    ) -> Option<BitReader<'a>> {
        let Some(allowance) = self.allowance.checked_sub(1) else {
            counters.packets_over_rate += 1;
            return None;
        };
        self.allowance = allowance;
        match (Packet::parse(packet), self.state) {
            (Ok(Packet::Data(body)), LinkState::Open) => return Some(body),
            (Ok(Packet::Hello(theirs)), LinkState::AwaitingHello) if theirs == ours => {
                (self.state, self.heard_at, self.progress) = (LinkState::Greeted, now, (0, now));
            }
            (Ok(Packet::Hello(_)), LinkState::AwaitingHello) => self.close(CloseReason::Version(ours)),
            (Ok(Packet::Hello(theirs)), _) if theirs == ours => {}
            (Ok(Packet::Close(CloseReason::Left)), _) => self.close(CloseReason::Left),
            (Ok(_), LinkState::Closing(_)) => {}
            _ => counters.packets_malformed += 1,
        }
        None
    }

    /// Notes that a sound data packet has arrived.
    #[inline]
    pub fn heard(&mut self, now: Duration) {
        self.heard_at = now;
        if self.channel.acks().newest() > self.progress.0 {
            self.progress = (self.channel.acks().newest(), now);
        }
    }

    #[inline]
    pub fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.heard_at)
    }

    #[inline]
    pub fn begin_tick(&mut self, now: Duration) {
        self.allowance = (self.allowance + PACKETS_A_TICK).min(PACKET_BURST);
        if self.silence(now) >= LINK_TIMEOUT {
            self.close(CloseReason::TimedOut);
        }
    }

    pub fn close(&mut self, reason: CloseReason) {
        if !matches!(self.state, LinkState::Closing(_)) {
            self.state = LinkState::Closing(reason);
        }
    }

    /// Opens a link that has been greeted.
    pub fn welcome(&mut self, message: &[u8]) {
        (self.state, self.preamble) = (LinkState::Open, 2 * message.len() / (PREAMBLE_BYTES * 9 / 10));
        self.push(message);
    }

    /// Whether its packets have a body by now.
    #[inline]
    pub fn is_under_way(&self) -> bool {
        self.state == LinkState::Open && self.preamble == 0
    }

    /// Writes a whole packet of the preamble, if one is due.
    #[inline]
    pub fn write_preamble(&mut self, out: &mut BitWriter, now: Duration) -> bool {
        let is_due = self.preamble > 0 && self.begin_packet(out, now, PREAMBLE_BYTES);
        if is_due {
            Header::write(None, out);
            self.preamble -= 1;
        }
        is_due
    }

    /// Queues a message, if the link is open.
    pub fn push(&mut self, message: &[u8]) {
        if self.state == LinkState::Open && self.channel.push(message).is_err() {
            self.close(CloseReason::Backlogged);
        }
    }

    /// Starts this tick's packet in `out`, unless the link has stalled and is not due one.
    #[inline]
    pub fn begin_packet(&mut self, out: &mut BitWriter, now: Duration, stream_bytes: usize) -> bool {
        let stalled = now >= self.progress.1 + STALL;
        if stalled && now < self.sent_at + STALLED_INTERVAL {
            return false;
        }
        self.sent_at = now;
        self.channel.begin(out, now, stream_bytes);
        true
    }
}
