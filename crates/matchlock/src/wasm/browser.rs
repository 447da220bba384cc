//! The client's platform in a browser: it notes errands for the host, and keeps what the host brings.

use std::cell::RefCell;
use std::rc::Rc;

use matchlock_client::{Impaired, Impairment, Platform, Request, Response};
use matchlock_protocol::admission::Admission;

use super::link::{Link, Socket};
use super::protocol::{Errand, LinkId};

pub type Errands = Rc<RefCell<Vec<Errand>>>;

#[derive(Default)]
pub struct Browser {
    pub errands: Errands,
    pub response: Option<Result<Response, String>>,
    /// Each new link starts with it.
    pub impairment: Impairment,
    links: LinkId,
}

impl Platform for Browser {
    type Transport = Impaired<Link>;

    fn request(&mut self, Request { path, body }: Request) {
        self.response = None;
        self.errands.borrow_mut().push(Errand::Request { path, body: body.map(Into::into) });
    }

    fn response(&mut self) -> Option<Result<Response, String>> {
        self.response.take()
    }

    fn connect(&mut self, admission: &Admission) -> Result<Self::Transport, String> {
        self.links += 1;
        let Admission { ticket, websocket, webtransport, .. } = admission.clone();
        self.errands.borrow_mut().push(Errand::Connect { link: self.links, ticket, websocket, webtransport });
        Ok(Impaired::new(Link::Remote(Socket::new(self.links, self.errands.clone())), self.impairment))
    }
}
