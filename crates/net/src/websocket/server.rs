//! The server's side.

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use matchlock_protocol::LINK_TIMEOUT;
use tokio::time::timeout;

use super::{MAX_MESSAGE, READ_BUFFER};
use crate::relay::{Arrival, Carrier};

/// Sets the limits of a socket that is about to open.
pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE).read_buffer_size(READ_BUFFER)
}

impl Carrier for WebSocket {
    async fn ticket(&mut self) -> Option<Bytes> {
        if let Arrival::Packet(ticket) = self.receive().await { Some(ticket) } else { None }
    }

    async fn receive(&mut self) -> Arrival {
        match self.recv().await.map(|message| message.map_err(is_malformed)) {
            Some(Ok(Message::Binary(packet))) => Arrival::Packet(packet),
            Some(Ok(Message::Text(_))) => Arrival::Malformed,
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Arrival::Upkeep,
            Some(Err(true)) => Arrival::Broken,
            Some(Ok(Message::Close(_)) | Err(false)) | None => Arrival::Closed,
        }
    }

    async fn send(&mut self, packet: &[u8]) -> bool {
        let sending = WebSocket::send(self, Message::Binary(Bytes::copy_from_slice(packet)));
        matches!(timeout(LINK_TIMEOUT, sending).await, Ok(Ok(())))
    }

    /// Reads on until the client closes too. Closing with bytes unread resets the connection, and the client may
    /// then lose the packet that says why.
    async fn close(mut self) {
        let _ = WebSocket::send(&mut self, Message::Close(None)).await;
        while let Some(Ok(_)) = self.recv().await {}
    }
}

/// Whether the client sent something wrong, rather than just going away.
fn is_malformed(error: axum::Error) -> bool {
    use tungstenite::Error::{Capacity, Protocol, Utf8};
    use tungstenite::error::ProtocolError::ResetWithoutClosingHandshake;

    match error.into_inner().downcast_ref() {
        Some(Protocol(ResetWithoutClosingHandshake)) => false,
        cause => matches!(cause, Some(Capacity(_) | Protocol(_) | Utf8(_))),
    }
}
