//! What carries a browser's packets.

use std::collections::VecDeque;
use std::time::Duration;

use matchlock_local::LocalMatch;
use matchlock_protocol::{Transport, TransportState};

use super::browser::Errands;
use super::protocol::{Errand, LinkId};

pub enum Link {
    Remote(Socket),
    Local(LocalMatch),
}

impl Link {
    fn transport(&mut self) -> &mut dyn Transport {
        match self {
            Self::Remote(socket) => socket,
            Self::Local(room) => room,
        }
    }
}

impl Transport for Link {
    fn poll(&mut self, now: Duration) -> TransportState {
        self.transport().poll(now)
    }

    fn next_poll(&self) -> Option<Duration> {
        match self {
            Self::Remote(socket) => socket.next_poll(),
            Self::Local(room) => room.next_poll(),
        }
    }

    fn send(&mut self, packet: &[u8]) {
        self.transport().send(packet);
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        self.transport().receive(packet)
    }

    fn close(&mut self) {
        self.transport().close();
    }
}

/// One of the host's WebSockets or WebTransport sessions.
pub struct Socket {
    pub id: LinkId,
    errands: Errands,
    state: TransportState,
    arrived: VecDeque<Vec<u8>>,
}

impl Socket {
    pub fn new(id: LinkId, errands: Errands) -> Self {
        Self { id, errands, state: TransportState::Connecting, arrived: VecDeque::new() }
    }

    pub fn deliver(&mut self, packet: Vec<u8>) {
        if self.state == TransportState::Open {
            self.arrived.push_back(packet);
        }
    }

    /// A link that has closed stays so.
    pub fn change(&mut self, state: TransportState) {
        if !self.is_closed() {
            self.state = state;
        }
    }

    fn is_closed(&self) -> bool {
        matches!(self.state, TransportState::Closed(_))
    }
}

impl Transport for Socket {
    fn poll(&mut self, _: Duration) -> TransportState {
        self.state.clone()
    }

    fn send(&mut self, packet: &[u8]) {
        if self.state == TransportState::Open {
            self.errands.borrow_mut().push(Errand::Send(self.id, packet.to_vec().into()));
        }
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        self.arrived.pop_front().map(|next| *packet = next).is_some()
    }

    fn close(&mut self) {
        if !self.is_closed() {
            self.errands.borrow_mut().push(Errand::Close(self.id));
            self.state = TransportState::Closed("the link was closed".to_owned());
        }
    }
}
