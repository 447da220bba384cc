//! A client with a socket.

use std::net::UdpSocket;
use std::time::Duration;

use matchlock_protocol::{Transport, TransportState};

use super::UdpClient;
use crate::ConnectError;
use crate::socket::{self, MAX_DATAGRAM};

/// An encrypted UDP link on a port of its own.
pub struct UdpTransport {
    socket: UdpSocket,
    client: UdpClient,
    bytes_received: u64,
}

impl UdpTransport {
    /// `token` is an admission's `udp_token`.
    pub fn connect(token: &str) -> Result<Self, ConnectError> {
        let client = UdpClient::new(token)?;
        Ok(Self { socket: socket::connected_to(client.host())?, client, bytes_received: 0 })
    }

    /// Of all datagrams, with netcode's framing.
    pub fn bytes_received(&self) -> u64 {
        self.bytes_received
    }

    fn read<'a>(&mut self, buffer: &'a mut [u8; MAX_DATAGRAM]) -> Option<&'a mut [u8]> {
        let length = self.socket.recv(buffer).ok()?;
        self.bytes_received += length as u64;
        Some(&mut buffer[..length])
    }

    fn read_handshake(&mut self) {
        let mut buffer = [0; MAX_DATAGRAM];
        // Reading stops with the handshake, which leaves the payloads for `receive`.
        while self.client.is_connecting()
            && let Some(datagram) = self.read(&mut buffer)
        {
            self.client.receive(datagram);
        }
    }
}

/// A datagram that the system refuses is one more that was lost, so no failure is reported.
fn transmit(socket: &UdpSocket) -> impl FnOnce(&[u8]) {
    |datagram| drop(socket.send(datagram))
}

impl Transport for UdpTransport {
    fn poll(&mut self, now: Duration) -> TransportState {
        if self.client.is_connecting() {
            self.read_handshake();
        }
        self.client.poll(now, transmit(&self.socket))
    }

    fn send(&mut self, packet: &[u8]) {
        self.client.send(packet, transmit(&self.socket));
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        let mut buffer = [0; MAX_DATAGRAM];
        while self.client.is_open()
            && let Some(datagram) = self.read(&mut buffer)
        {
            if let Some(payload) = self.client.receive(datagram) {
                payload.clone_into(packet);
                return true;
            }
        }
        false
    }

    fn close(&mut self) {
        self.client.close(transmit(&self.socket));
    }
}

impl Drop for UdpTransport {
    fn drop(&mut self) {
        self.close();
    }
}
