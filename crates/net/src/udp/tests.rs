//! Clients and a server that meet in memory.

mod floods;
mod links;
mod stock;

use std::net::SocketAddr;
use std::time::Duration;

use matchlock_protocol::TransportState;
use matchlock_protocol::ticket::TicketKey;

use super::{LinkId, UdpClient, UdpEvent, UdpServer, connect_token};
use crate::socket::{Memory, MemorySocket};

const UNIX_TIME: Duration = Duration::from_secs(1_000);
const HOST: &str = "192.0.2.1:9";
const PLAYER: &str = "192.0.2.7:7";
const TICKET: &str = "a ticket";

fn address(text: &str) -> SocketAddr {
    text.parse().unwrap()
}

fn key() -> TicketKey {
    TicketKey::new([5; 32])
}

fn token() -> String {
    connect_token(TICKET, address(HOST), &key(), UNIX_TIME)
}

fn client() -> UdpClient {
    UdpClient::new(&token()).unwrap()
}

/// What a client sends as it is polled.
fn polled(client: &mut UdpClient, now: Duration) -> Vec<u8> {
    let mut sent = Vec::new();
    client.poll(now, |datagram| sent = datagram.to_vec());
    sent
}

fn sealed(client: &mut UdpClient, packet: &[u8]) -> Vec<u8> {
    let mut sent = Vec::new();
    client.send(packet, |datagram| sent = datagram.to_vec());
    sent
}

fn state(client: &mut UdpClient, now: Duration) -> TransportState {
    client.poll(now, |_| {})
}

/// A server that accepts everyone, and notes what they do.
struct Rig {
    server: UdpServer<(), Memory>,
    links: Vec<LinkId>,
    packets: Vec<Vec<u8>>,
    departures: usize,
}

impl Rig {
    fn new() -> Self {
        let server = UdpServer::new(MemorySocket::default(), &key());
        Self { server, links: Vec::new(), packets: Vec::new(), departures: 0 }
    }

    /// Returns the server's answers.
    fn deliver(&mut self, from: SocketAddr, datagram: &[u8]) -> Vec<Vec<u8>> {
        self.server.socket_mut().medium.inbox.push_back((from, datagram.to_vec()));
        while let Some(event) = self.server.poll(UNIX_TIME) {
            match event {
                UdpEvent::Connected(link, ticket) => {
                    assert_eq!(ticket, TICKET.as_bytes());
                    self.server.accept(link, ());
                    self.links.push(link);
                }
                UdpEvent::Packet((), packet, _) => self.packets.push(packet.to_vec()),
                UdpEvent::Left(()) => self.departures += 1,
            }
        }
        self.sent()
    }

    fn sent(&mut self) -> Vec<Vec<u8>> {
        self.server.flush();
        self.server.socket_mut().medium.outbox.drain(..).map(|(_, datagram)| datagram).collect()
    }

    /// A client that has tried each step of the handshake once.
    fn join(&mut self, from: SocketAddr) -> UdpClient {
        let mut client = client();
        for _ in 0..2 {
            for mut answer in self.deliver(from, &polled(&mut client, Duration::ZERO)) {
                client.receive(&mut answer);
            }
        }
        client
    }
}
