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
const RETRY: Duration = Duration::from_millis(250);

/// Requests and links are numbered together, so that what belongs to an old one is known.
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

pub struct Radio {
    pub route: Route<Up, Down>,
    /// With framing.
    pub bytes_sent: u64,
    /// The simulation's time, not the device's.
    now: Duration,
    /// The newest request or link.
    number: u32,
    /// What is said until it is answered, and when it is due again.
    unanswered: Option<(Up, Duration)>,
    response: Option<Response>,
    packets: VecDeque<Vec<u8>>,
}

impl Radio {
    pub fn new(route: Route<Up, Down>) -> Self {
        let (now, packets) = (Duration::ZERO, VecDeque::new());
        Self { route, bytes_sent: 0, now, number: 0, unanswered: None, response: None, packets }
    }

    /// Takes in what has arrived by `now`, and repeats what is unanswered.
    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        while let Some((_, parcel)) = self.route.down.receive(now) {
            match parcel {
                Down::Response(number, response) if number == self.number => {
                    self.response = self.unanswered.take().map(|_| response).or(self.response.take());
                }
                Down::Accepted(number) if number == self.number => self.unanswered = None,
                Down::Packet(number, packet) if number == self.number => self.packets.push_back(packet),
                _ => {}
            }
        }
        if let Some((parcel, due)) = self.unanswered.as_mut().filter(|(_, due)| *due <= now) {
            self.route.up.send(parcel.clone(), HANDSHAKE_BYTES, now);
            *due = now + RETRY;
        }
    }

    fn begin(&mut self, parcel: impl FnOnce(u32) -> Up) -> u32 {
        self.number += 1;
        self.unanswered = Some((parcel(self.number), self.now));
        self.response = None;
        self.packets.clear();
        self.advance(self.now);
        self.number
    }
}

pub struct Device(pub Rc<RefCell<Radio>>);

impl Platform for Device {
    type Transport = Link;

    fn request(&mut self, _: Request) {
        self.0.borrow_mut().begin(Up::Request);
    }

    fn response(&mut self) -> Option<Result<Response, String>> {
        self.0.borrow_mut().response.take().map(Ok)
    }

    fn connect(&mut self, _: &Admission) -> Result<Link, String> {
        Ok(Link { number: self.0.borrow_mut().begin(Up::Connect), radio: self.0.clone() })
    }
}

pub struct Link {
    radio: Rc<RefCell<Radio>>,
    number: u32,
}

impl Transport for Link {
    fn poll(&mut self, _: Duration) -> TransportState {
        let radio = self.radio.borrow();
        let connecting = radio.number == self.number && radio.unanswered.is_some();
        if connecting { TransportState::Connecting } else { TransportState::Open }
    }

    fn send(&mut self, packet: &[u8]) {
        let (radio, bytes) = (&mut *self.radio.borrow_mut(), packet.len() + FRAMING_BYTES);
        radio.bytes_sent += bytes as u64;
        radio.route.up.send(Up::Packet(self.number, packet.to_vec()), bytes, radio.now);
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        let mut radio = self.radio.borrow_mut();
        radio.number == self.number && radio.packets.pop_front().map(|next| *packet = next).is_some()
    }

    fn close(&mut self) {}
}
