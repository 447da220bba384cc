//! One WebSocket of pushes.

use futures_util::{SinkExt, StreamExt};
use matchlock_api::pushes::{PATH, Push, Subscribe};
use tokio::io;
use tokio::time::{Duration, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::caller::{problem_of, unreadable};
use crate::server::Stream;
use crate::{Caller, Error};

const MAX_BYTES: usize = 1 << 20;
const READ_BUFFER: usize = 512;

/// Two of the server's heartbeats, and a little.
const LONGEST_SILENCE: Duration = Duration::from_secs(70);

/// The server drops a socket that is not read for a minute. Open another, after the last push that this one gave.
pub struct Pushes(WebSocketStream<Box<dyn Stream>>);

impl Caller {
    /// What has changed since the push `after` comes first, and then one whose topic is `ready`.
    pub async fn subscribe(&self, after: Option<i64>) -> Result<Pushes, Error> {
        let (url, _) = self.server.websocket(PATH).map_err(Error::Unreachable)?;
        let first = Subscribe { token: self.token.clone().unwrap_or_default(), after };
        let first = rmp_serde::to_vec_named(&first).map_err(unreadable)?;
        let config =
            WebSocketConfig::default().read_buffer_size(READ_BUFFER).max_message_size(Some(MAX_BYTES));
        let open = async {
            let opened = client_async_with_config(url, self.server.dial().await?, Some(config)).await;
            let (mut socket, _) = opened.map_err(io::Error::other)?;
            socket.send(Message::binary(first)).await.map_err(io::Error::other)?;
            Ok(Pushes(socket))
        };
        self.server.within_time(Box::pin(open)).await
    }
}

impl Pushes {
    /// It can be cancelled with nothing lost. After an error there are no more.
    pub async fn next(&mut self) -> Result<Push, Error> {
        loop {
            match timeout(LONGEST_SILENCE, self.0.next()).await.ok().flatten() {
                Some(Ok(Message::Binary(bytes))) => return rmp_serde::from_slice(&bytes).map_err(unreadable),
                Some(Ok(Message::Close(Some(frame)))) if u16::from(frame.code) >= 4000 => {
                    let problem = problem_of(u16::from(frame.code) - 4000, frame.reason.to_string());
                    return Err(Error::Refused { problem, retry_after: None });
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => {
                    return Err(Error::Unreachable("the socket for pushes has closed".to_owned()));
                }
            }
        }
    }
}
