//! One link to a host.

use std::net::UdpSocket;
use std::time::Duration;

use matchlock_protocol::{CloseReason, Transport, TransportState};
use renetcode::{ClientAuthentication, DisconnectReason, NetcodeClient};

use super::datagram::Header;
use super::token;
use crate::ConnectError;
use crate::socket::{self, MAX_DATAGRAM};

/// An encrypted UDP link on a port of its own.
pub struct UdpTransport {
    socket: UdpSocket,
    netcode: Box<NetcodeClient>,
    last_poll: Option<Duration>,
}

impl UdpTransport {
    /// `token` is an admission's `udp_token`.
    pub fn connect(token: &str) -> Result<Self, ConnectError> {
        let connect_token = token::decode(token).ok_or(ConnectError::Token)?;
        let netcode = NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token });
        let netcode = Box::new(netcode.map_err(|_| ConnectError::Token)?);
        Ok(Self { socket: socket::connected_to(netcode.server_addr())?, netcode, last_poll: None })
    }

    /// Takes one datagram from the socket, if there is one, and gives its payload, if it has one.
    fn read<'a>(&mut self, buffer: &'a mut [u8; MAX_DATAGRAM]) -> Option<Option<&'a [u8]>> {
        let length = self.socket.recv(buffer).ok()?;
        let datagram = &mut buffer[..length];
        // `renetcode` panics on a header that does not fit its datagram, and overflows on the last numbers.
        let is_sound = Header::parse(datagram).is_some_and(|header| header.sequence < u64::MAX - 256);
        Some(if is_sound { self.netcode.process_packet(datagram) } else { None })
    }

    fn cause(&self, reason: DisconnectReason) -> String {
        match reason {
            DisconnectReason::ConnectTokenExpired | DisconnectReason::ConnectionDenied => {
                CloseReason::Ticket.to_string()
            }
            DisconnectReason::ConnectionRequestTimedOut | DisconnectReason::ConnectionResponseTimedOut => {
                format!("the host did not answer at UDP {}", self.netcode.server_addr())
            }
            DisconnectReason::ConnectionTimedOut => CloseReason::TimedOut.to_string(),
            DisconnectReason::DisconnectedByClient => CloseReason::Left.to_string(),
            DisconnectReason::DisconnectedByServer => "the server closed the connection".to_owned(),
        }
    }
}

// A datagram that the system refuses is one more that was lost, so no failure to send is reported.
impl Transport for UdpTransport {
    fn poll(&mut self, now: Duration) -> TransportState {
        // Reading stops with the handshake, which leaves the payloads for `receive`.
        while self.netcode.is_connecting() && self.read(&mut [0; MAX_DATAGRAM]).is_some() {}
        let elapsed = now.saturating_sub(self.last_poll.replace(now).unwrap_or(now));
        if !self.netcode.is_disconnected()
            && let Some((datagram, _)) = self.netcode.update(elapsed)
        {
            let _ = self.socket.send(datagram);
        }
        match self.netcode.disconnect_reason() {
            Some(reason) => TransportState::Closed(self.cause(reason)),
            None if self.netcode.is_connected() => TransportState::Open,
            None => TransportState::Connecting,
        }
    }

    fn send(&mut self, packet: &[u8]) {
        if let Ok((_, datagram)) = self.netcode.generate_payload_packet(packet) {
            let _ = self.socket.send(datagram);
        }
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        let mut buffer = [0; MAX_DATAGRAM];
        while self.netcode.is_connected()
            && let Some(payload) = self.read(&mut buffer)
        {
            if let Some(payload) = payload {
                payload.clone_into(packet);
                return true;
            }
        }
        false
    }

    fn close(&mut self) {
        if !self.netcode.is_disconnected()
            && let Ok((_, datagram)) = self.netcode.disconnect()
        {
            let _ = self.socket.send(datagram);
        }
    }
}

impl Drop for UdpTransport {
    fn drop(&mut self) {
        self.close();
    }
}
