//! A simulated phone: what an app runs on, with everything that it says sent over one faulty route.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use matchlock_client::{Platform, Request, Response};
use matchlock_protocol::admission::Admission;
use matchlock_protocol::{Transport, TransportState};

use crate::network::Route;

/// What netcode adds to a packet: a prefix, a sequence number of two bytes, and a tag.
pub const FRAMING_BYTES: usize = 19;

/// The size of a request, a response and each half of a handshake.
pub const HANDSHAKE_BYTES: usize = 1078;

/// How soon an unanswered request or handshake is tried again.
const RETRY: Duration = Duration::from_millis(400);

/// Requests and links are numbered, so that what belongs to an old one is known.
#[derive(Clone)]
pub enum Up {
    Request(u32),
    Connect(u32),
    Packet(u32, Vec<u8>),
}

#[derive(Clone)]
pub enum Down {
    Response(u32, Response),
    Accepted(u32),
    Packet(u32, Vec<u8>),
}

/// Something that is said again until it is answered.
#[derive(Default)]
struct Call {
    /// Of the newest.
    number: u32,
    /// When it is due again, unless it has been answered.
    due: Option<Duration>,
}

impl Call {
    fn begin(&mut self, now: Duration) -> u32 {
        *self = Self { number: self.number + 1, due: Some(now) };
        self.number
    }

    /// Whether this is the first answer to the newest.
    fn answer(&mut self, number: u32) -> bool {
        number == self.number && self.due.take().is_some()
    }

    fn repeat(&mut self, now: Duration) -> Option<u32> {
        *self.due.as_mut().filter(|due| **due <= now)? = now + RETRY;
        Some(self.number)
    }
}

pub struct Radio {
    pub route: Route<Up, Down>,
    /// With framing.
    pub bytes_sent: u64,
    /// The simulation's time, not the device's.
    now: Duration,
    request: Call,
    link: Call,
    response: Option<Response>,
    packets: VecDeque<Vec<u8>>,
}

impl Radio {
    pub fn new(route: Route<Up, Down>) -> Self {
        let (bytes_sent, now, request, link, response, packets) = Default::default();
        Self { route, bytes_sent, now, request, link, response, packets }
    }

    /// Takes in what has arrived by `now`, and repeats what is unanswered.
    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        while let Some((_, parcel)) = self.route.down.receive(now) {
            match parcel {
                Down::Response(number, response) if self.request.answer(number) => {
                    self.response = Some(response)
                }
                Down::Accepted(number) => drop(self.link.answer(number)),
                Down::Packet(number, packet) if number == self.link.number => self.packets.push_back(packet),
                _ => {}
            }
        }
        for call in [self.request.repeat(now).map(Up::Request), self.link.repeat(now).map(Up::Connect)] {
            call.into_iter().for_each(|call| self.route.up.send(call, HANDSHAKE_BYTES, now));
        }
    }
}

pub struct Device(pub Rc<RefCell<Radio>>);

impl Platform for Device {
    type Transport = Link;

    fn request(&mut self, _: Request) {
        let radio = &mut *self.0.borrow_mut();
        radio.request.begin(radio.now);
        radio.response = None;
    }

    fn response(&mut self) -> Option<Result<Response, String>> {
        self.0.borrow_mut().response.take().map(Ok)
    }

    fn connect(&mut self, _: &Admission) -> Result<Link, String> {
        let radio = &mut *self.0.borrow_mut();
        radio.packets.clear();
        Ok(Link { number: radio.link.begin(radio.now), radio: self.0.clone() })
    }
}

pub struct Link {
    radio: Rc<RefCell<Radio>>,
    number: u32,
}

impl Transport for Link {
    fn poll(&mut self, _: Duration) -> TransportState {
        let connecting = self.radio.borrow().link.due.is_some();
        if connecting { TransportState::Connecting } else { TransportState::Open }
    }

    fn send(&mut self, packet: &[u8]) {
        let (radio, bytes) = (&mut *self.radio.borrow_mut(), packet.len() + FRAMING_BYTES);
        radio.bytes_sent += bytes as u64;
        radio.route.up.send(Up::Packet(self.number, packet.to_vec()), bytes, radio.now);
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        self.radio.borrow_mut().packets.pop_front().map(|next| *packet = next).is_some()
    }

    fn close(&mut self) {}
}
