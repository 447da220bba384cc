//! The handshake, and a channel over a transport.

use std::time::Duration;

use matchlock_protocol::message::Remark;
use matchlock_protocol::{
    Channel, CloseReason, Dropped, Hello, LINK_TIMEOUT, Packet, Transport, TransportState,
};
use matchlock_wire::{BitReader, BitWriter, Malformed};

use crate::Statistics;

const HELLO_INTERVAL: Duration = Duration::from_millis(100);

/// Why a link ended.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Disconnect {
    /// One side ended it on purpose, or gave up waiting.
    #[error(transparent)]
    Closed(CloseReason),
    /// The transport failed, with this cause.
    #[error("{0}")]
    Broken(String),
    /// The client cannot run the match any further, and a new link would not help.
    #[error("{0}")]
    Halted(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    /// The transport is not open yet.
    Connecting,
    /// Saying hello, for the last time at this moment, until the room answers.
    Greeting(Duration),
    Open,
    Ended(Disconnect),
}

pub struct Connection<T> {
    pub channel: Channel,
    transport: T,
    hello: Hello,
    state: State,
    heard_at: Option<Duration>,
    /// When the first packet left since the room last acknowledged a new one.
    unanswered_since: Option<Duration>,
    incoming: Vec<u8>,
    outgoing: BitWriter,
}

impl<T: Transport> Connection<T> {
    pub fn new(transport: T, hello: Hello) -> Self {
        Self {
            channel: Channel::default(),
            transport,
            hello,
            state: State::Connecting,
            heard_at: None,
            unanswered_since: None,
            incoming: Vec::new(),
            outgoing: BitWriter::default(),
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The time since the room was last heard, or last showed that it hears, whichever is longer.
    pub fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.heard_at.into_iter().chain(self.unanswered_since).min().unwrap_or(now))
    }

    pub fn next_poll(&self) -> Option<Duration> {
        self.transport.next_poll().filter(|_| !matches!(self.state, State::Ended(_)))
    }

    pub fn transport_mut(&mut self) -> &mut T {
        &mut self.transport
    }

    /// Reads all that has arrived. `body` takes each data packet's body, and changes nothing if it fails.
    pub fn receive(
        &mut self,
        now: Duration,
        statistics: &mut Statistics,
        mut body: impl FnMut(&mut BitReader) -> Result<(), Malformed>,
    ) {
        if matches!(self.state, State::Ended(_)) {
            return;
        }
        let (transport, acknowledged) = (self.transport.poll(now), self.channel.acks().newest());
        while self.transport.receive(&mut self.incoming) {
            statistics.bytes_received += self.incoming.len() as u64;
            let used = match Packet::parse(&self.incoming) {
                Ok(Packet::Close(reason)) => return self.end(Disconnect::Closed(reason)),
                Ok(Packet::Data(mut input)) => self.channel.open(&mut input).and_then(|incoming| {
                    body(&mut input)?;
                    self.channel.accept(incoming, now);
                    Ok(())
                }),
                Ok(Packet::Hello(_)) => Err(Malformed("only a client says hello").into()),
                Err(malformed) => Err(malformed.into()),
            };
            match used {
                Ok(()) => (self.state, self.heard_at) = (State::Open, Some(now)),
                Err(Dropped::Stale) => statistics.packets_stale += 1,
                Err(Dropped::Malformed(_)) => statistics.packets_malformed += 1,
            }
        }
        self.unanswered_since.take_if(|_| self.channel.acks().newest() > acknowledged);
        self.keep_up(transport, now);
    }

    fn keep_up(&mut self, transport: TransportState, now: Duration) {
        let silent = now >= *self.heard_at.get_or_insert(now) + LINK_TIMEOUT;
        match (transport, &self.state) {
            (TransportState::Closed(cause), _) => self.end(Disconnect::Broken(cause)),
            _ if silent => self.end(Disconnect::Closed(CloseReason::TimedOut)),
            (_, &State::Greeting(said_at)) if now < said_at + HELLO_INTERVAL => {}
            (TransportState::Open, State::Connecting | State::Greeting(_)) => {
                self.transport.send(&self.hello.to_packet());
                self.state = State::Greeting(now);
            }
            _ => {}
        }
    }

    /// Sends a data packet whose body is what `body` writes.
    pub fn send(
        &mut self,
        (now, stream_bytes): (Duration, usize),
        statistics: &mut Statistics,
        body: impl FnOnce(&mut BitWriter),
    ) {
        self.channel.begin(&mut self.outgoing, now, stream_bytes);
        self.unanswered_since.get_or_insert(now);
        body(&mut self.outgoing);
        let packet = self.outgoing.finish();
        statistics.bytes_sent += packet.len() as u64;
        self.transport.send(packet);
    }

    /// Queues a remark. A room that has left the stream so full is about to be given up.
    pub fn say(&mut self, remark: &Remark) {
        let _ = self.channel.push(&remark.to_message());
    }

    pub fn leave(&mut self) {
        if !matches!(self.state, State::Ended(_)) {
            self.transport.send(&CloseReason::Left.to_packet());
            self.end(Disconnect::Closed(CloseReason::Left));
        }
    }

    pub fn end(&mut self, why: Disconnect) {
        self.transport.close();
        self.state = State::Ended(why);
    }
}
