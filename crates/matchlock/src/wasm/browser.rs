//! The client's platform in a browser: it notes errands for the host, and keeps what the host brings.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use matchlock_client::{Platform, Request, Response};
use matchlock_protocol::admission::Admission;
use matchlock_protocol::{Transport, TransportState};

use super::protocol::{Errand, LinkId};

type Errands = Rc<RefCell<Vec<Errand>>>;

#[derive(Default)]
pub struct Browser {
    pub errands: Errands,
    pub response: Option<Result<Response, String>>,
    links: LinkId,
}

impl Platform for Browser {
    type Transport = Link;

    fn request(&mut self, Request { path, body }: Request) {
        self.response = None;
        self.errands.borrow_mut().push(Errand::Request { path, body: body.map(Into::into) });
    }

    fn response(&mut self) -> Option<Result<Response, String>> {
        self.response.take()
    }

    fn connect(&mut self, admission: &Admission) -> Result<Link, String> {
        self.links += 1;
        let (id, errands) = (self.links, self.errands.clone());
        let (url, ticket) = (admission.websocket.clone(), admission.ticket.clone());
        errands.borrow_mut().push(Errand::Connect { link: id, url, ticket });
        Ok(Link { id, errands, state: TransportState::Connecting, arrived: VecDeque::new() })
    }
}

/// One of the host's WebSockets.
pub struct Link {
    pub id: LinkId,
    errands: Errands,
    state: TransportState,
    arrived: VecDeque<Vec<u8>>,
}

impl Link {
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

impl Transport for Link {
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
