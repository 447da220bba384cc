//! The lowest layer of a client: something that moves packets.

use std::time::Duration;

/// The largest packet that a transport is handed. With a transport's own framing it stays within 1,200 bytes.
pub const MAX_PACKET: usize = 1168;

/// Either side gives a link up after hearing nothing for this long.
pub const LINK_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TransportState {
    Connecting,
    /// The host has the ticket, and packets flow.
    Open,
    /// With the cause, in words.
    Closed(String),
}

/// A link to a host, made with a ticket. Packets may be lost, repeated or reordered. No method blocks.
pub trait Transport {
    /// Does the link's upkeep. `now` is the time since any fixed moment.
    fn poll(&mut self, now: Duration) -> TransportState;

    /// When it has work of its own to do, if it knows. A packet's arrival from outside is not foreseen.
    fn next_poll(&self) -> Option<Duration> {
        None
    }

    /// Sends a packet of at most [`MAX_PACKET`] bytes, or drops it if the link cannot take it now.
    fn send(&mut self, packet: &[u8]);

    /// Replaces the contents of `packet` with the next one, and says whether there was one. Packets that arrived
    /// before the link closed can still be read.
    fn receive(&mut self, packet: &mut Vec<u8>) -> bool;

    fn close(&mut self);
}

impl<T: Transport + ?Sized> Transport for Box<T> {
    fn poll(&mut self, now: Duration) -> TransportState {
        (**self).poll(now)
    }

    fn next_poll(&self) -> Option<Duration> {
        (**self).next_poll()
    }

    fn send(&mut self, packet: &[u8]) {
        (**self).send(packet);
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        (**self).receive(packet)
    }

    fn close(&mut self) {
        (**self).close();
    }
}
