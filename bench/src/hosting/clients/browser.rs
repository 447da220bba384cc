//! WebTransport, which otherwise only a browser has.

use std::net::Ipv4Addr;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use matchlock_protocol::admission::Admission;
use matchlock_protocol::{Transport, TransportState};
use wtransport::datagram::Datagram;
use wtransport::tls::Sha256Digest;
use wtransport::{ClientConfig, Connection, Endpoint, VarInt};

use super::lobby::Sendable;

pub struct Browser {
    session: Connection,
    datagrams: Receiver<Datagram>,
}

impl Browser {
    pub async fn connect(admission: &Admission) -> Sendable<Self> {
        let place = admission.webtransport.as_ref().ok_or("the host does not offer WebTransport")?;
        let hashes = place.certificate_hashes.iter().map(|hex| digest(hex));
        let hashes =
            hashes.collect::<Option<Vec<_>>>().ok_or("a certificate's hash is not SHA-256 in hex")?;
        let config = ClientConfig::builder().with_bind_address((Ipv4Addr::LOCALHOST, 0).into());
        let endpoint = Endpoint::client(config.with_server_certificate_hashes(hashes).build())?;
        let session = endpoint.connect(&place.url).await?;

        let mut stream = session.open_uni().await?.await?;
        stream.write_all(admission.ticket.as_bytes()).await?;
        stream.finish().await?;

        let (reader, (sender, datagrams)) = (session.clone(), mpsc::channel());
        tokio::spawn(async move {
            while reader.receive_datagram().await.is_ok_and(|it| sender.send(it).is_ok()) {}
        });
        Ok(Self { session, datagrams })
    }

    /// UDP payload, with all of QUIC's own.
    pub fn bytes_received(&self) -> u64 {
        self.session.quic_connection().stats().udp_rx.bytes
    }
}

impl Transport for Browser {
    fn poll(&mut self, _: Duration) -> TransportState {
        let ending = self.session.quic_connection().close_reason();
        ending.map_or(TransportState::Open, |cause| TransportState::Closed(cause.to_string()))
    }

    fn send(&mut self, packet: &[u8]) {
        // One that is refused is one more that was lost.
        let _ = self.session.send_datagram(packet);
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        self.datagrams.try_recv().map(|datagram| datagram[..].clone_into(packet)).is_ok()
    }

    fn close(&mut self) {
        self.session.close(VarInt::from_u32(0), b"");
    }
}

fn digest(hex: &str) -> Option<Sha256Digest> {
    let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok());
    Some(Sha256Digest::new(bytes.collect::<Option<Vec<_>>>()?.try_into().ok()?))
}
