//! Any of the three transports, with a count of its bytes and an added round trip.

use std::collections::VecDeque;
use std::time::Duration;

use matchlock_net::udp::UdpTransport;
use matchlock_net::websocket::WebSocketTransport;
use matchlock_protocol::admission::Admission;
use matchlock_protocol::{Transport, TransportState};
use matchlock_session::Server;

use super::browser::Browser;
use super::lobby::Sendable;
use crate::hosting::TICK_RATE;
use crate::hosting::load::{Carrier, Load};

/// A WebSocket frame has a header of 2 bytes, or of 4 from this length on.
const LONG_FRAME: usize = 126;

/// The whole delay is on the way up. A host cannot tell, and a client need not wake to time each snapshot's arrival.
pub struct Link {
    line: Line,
    round_trip: Duration,
    now: Duration,
    /// Packets, with the times at which they go on.
    held: VecDeque<(Duration, Vec<u8>)>,
}

enum Line {
    Udp(Box<UdpTransport>),
    WebSocket { transport: WebSocketTransport, bytes: u64 },
    WebTransport(Browser),
}

impl Link {
    pub async fn open(load: &Load, server: &Server, admission: &Admission) -> Sendable<Self> {
        let line = match load.carrier {
            Carrier::Udp => Line::Udp(Box::new(UdpTransport::connect(&admission.udp_token)?)),
            Carrier::WebSocket => {
                let (url, address) = server.websocket(&admission.websocket)?;
                let transport = WebSocketTransport::connect(&url, address, &admission.ticket)?;
                Line::WebSocket { transport, bytes: 0 }
            }
            Carrier::WebTransport => Line::WebTransport(Browser::connect(admission).await?),
        };
        Ok(Self { line, round_trip: load.round_trip, now: Duration::ZERO, held: VecDeque::new() })
    }

    /// A held packet then waits for the next poll too, so it falls due half a tick sooner.
    pub fn polled_once_a_tick(self) -> Self {
        let round_trip = self.round_trip.saturating_sub(Duration::from_secs(1) / (2 * TICK_RATE));
        Self { round_trip, ..self }
    }

    /// UDP or TCP payload, with the transport's framing.
    pub fn bytes_received(&self) -> u64 {
        match &self.line {
            Line::Udp(transport) => transport.bytes_received(),
            Line::WebSocket { bytes, .. } => *bytes,
            Line::WebTransport(browser) => browser.bytes_received(),
        }
    }

    fn transport(&mut self) -> &mut dyn Transport {
        match &mut self.line {
            Line::Udp(transport) => &mut **transport,
            Line::WebSocket { transport, .. } => transport,
            Line::WebTransport(browser) => browser,
        }
    }
}

impl Transport for Link {
    fn poll(&mut self, now: Duration) -> TransportState {
        self.now = now;
        while let Some((_, packet)) = self.held.pop_front_if(|(due, _)| *due <= now) {
            self.transport().send(&packet);
        }
        self.transport().poll(now)
    }

    fn next_poll(&self) -> Option<Duration> {
        self.held.front().map(|&(due, _)| due)
    }

    fn send(&mut self, packet: &[u8]) {
        if self.round_trip.is_zero() {
            self.transport().send(packet);
        } else {
            self.held.push_back((self.now + self.round_trip, packet.to_vec()));
        }
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        let has_one = self.transport().receive(packet);
        if has_one && let Line::WebSocket { bytes, .. } = &mut self.line {
            *bytes += packet.len() as u64 + if packet.len() < LONG_FRAME { 2 } else { 4 };
        }
        has_one
    }

    fn close(&mut self) {
        self.transport().close();
    }
}
