//! A WebTransport client that does as a browser does.

use std::net::Ipv4Addr;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use matchlock_protocol::admission::WebTransport;
use matchlock_protocol::{Transport, TransportState};
use tokio::runtime::Runtime;
use wtransport::error::ConnectingError;
use wtransport::tls::Sha256Digest;
use wtransport::{ClientConfig, Connection, Endpoint, VarInt};

pub async fn open_session(place: &WebTransport) -> Result<Connection, ConnectingError> {
    let digest = |hex: &String| {
        Sha256Digest::new(std::array::from_fn(|at| u8::from_str_radix(&hex[2 * at..][..2], 16).unwrap()))
    };
    let config = ClientConfig::builder()
        .with_bind_address((Ipv4Addr::LOCALHOST, 0).into())
        .with_server_certificate_hashes(place.certificate_hashes.iter().map(digest));
    Endpoint::client(config.build()).unwrap().connect(&place.url).await
}

pub async fn show_ticket(session: &Connection, ticket: &str) {
    let mut stream = session.open_uni().await.unwrap().await.unwrap();
    // The server stops a stream that is too long for a ticket.
    let _ = stream.write_all(ticket.as_bytes()).await;
    let _ = stream.finish().await;
}

pub struct Browser {
    session: Connection,
    packets: mpsc::Receiver<Vec<u8>>,
    ending: Arc<OnceLock<String>>,
}

impl Browser {
    pub fn connect(runtime: &Runtime, place: &WebTransport, ticket: &str) -> Self {
        let session = runtime.block_on(open_session(place)).unwrap();
        runtime.block_on(show_ticket(&session, ticket));
        let ((arrived, packets), ending) = (mpsc::channel(), Arc::<OnceLock<_>>::default());
        let (reader, ended) = (session.clone(), ending.clone());
        runtime.spawn(async move {
            loop {
                match reader.receive_datagram().await {
                    Ok(datagram) => drop(arrived.send(datagram.to_vec())),
                    Err(cause) => break ended.set(cause.to_string()),
                }
            }
        });
        Self { session, packets, ending }
    }
}

impl Transport for Browser {
    fn poll(&mut self, _: Duration) -> TransportState {
        self.ending.get().cloned().map_or(TransportState::Open, TransportState::Closed)
    }

    fn send(&mut self, packet: &[u8]) {
        let _ = self.session.send_datagram(packet);
    }

    fn receive(&mut self, packet: &mut Vec<u8>) -> bool {
        self.packets.try_recv().map(|next| *packet = next).is_ok()
    }

    fn close(&mut self) {
        self.session.close(VarInt::from_u32(0), b"");
    }
}
