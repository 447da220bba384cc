//! One player's WebSocket.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use matchlock_api::pushes::{Push, RECONNECT, Subscribe};
use tokio::time::{Instant, sleep_until, timeout};

use super::Topic;
use super::hub::Listener;
use super::mailbox::{Mail, Parcel};
use crate::context::{Context, Tx};
use crate::http::{Ask, Format};
use crate::problem::{Problem, Result};
use crate::{accounts, chat};

/// Of a message, and of the buffer that each idle socket holds.
const MAX_BYTES: usize = 512;

/// For the first message to come, and for any to be taken.
const PATIENCE: Duration = Duration::from_secs(10);

/// A client that has not answered one heartbeat by the next has gone.
const HEARTBEAT: Duration = Duration::from_secs(30);
const MESSAGES_A_HEARTBEAT: u32 = 100;

const LONGEST_REASON: usize = 120;

struct Subscription<'a> {
    socket: &'a mut WebSocket,
    format: Format,
    listener: Listener,
    /// The last that the client has had.
    sequence: i64,
}

pub async fn open(Ask { context, .. }: Ask, upgrade: WebSocketUpgrade) -> Result<Response> {
    let (stranger, busy) = (context.hub.admit_stranger()?, context.drain.hold());
    let upgrade = upgrade.max_message_size(MAX_BYTES).max_frame_size(MAX_BYTES).read_buffer_size(MAX_BYTES);
    Ok(upgrade.write_buffer_size(0).on_upgrade(async move |mut socket| {
        let subscribed = Box::pin(subscribe(&context, &mut socket)).await;
        drop(stranger);
        let ending = match subscribed {
            Ok(subscription) => subscription.run(&context).await,
            Err(problem) => Err(problem),
        };
        if let Some(frame) = ending.unwrap_or_else(|problem| Some(refusal(&problem))) {
            Box::pin(close(socket, frame)).await;
        }
        drop(busy);
    }))
}

/// The code is 4000 plus the status that a route would give.
fn refusal(Problem { status, detail, .. }: &Problem) -> CloseFrame {
    let reason = detail[..detail.floor_char_boundary(LONGEST_REASON)].into();
    CloseFrame { code: 4000 + status.as_u16(), reason }
}

async fn close(mut socket: WebSocket, frame: CloseFrame) {
    let farewell = async {
        let _ = socket.send(Message::Close(Some(frame))).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    let _ = timeout(PATIENCE, farewell).await;
}

async fn subscribe<'a>(context: &Arc<Context>, socket: &'a mut WebSocket) -> Result<Subscription<'a>> {
    let (format, bytes) = match timeout(PATIENCE, socket.recv()).await {
        Ok(Some(Ok(Message::Text(text)))) => (Format::Json, text.into()),
        Ok(Some(Ok(Message::Binary(bytes)))) => (Format::MessagePack, bytes),
        _ => return Err(Problem::malformed(format!("first send a `token`, in at most {MAX_BYTES} bytes"))),
    };
    let Subscribe { token, after } = Format::typed(format.decode(&bytes)?)?;
    let session = context.read(move |tx| accounts::authenticate(tx, &token)).await?;
    // It listens before it reads, so that nothing falls in between.
    let listener = Listener::new(context, session)?;
    let mut subscription = Subscription { socket, format, listener, sequence: after.unwrap_or(i64::MAX) };
    let newest = subscription.catch_up(context, true).await?;
    // A client is ahead of a database that was restored from a backup, and must fetch everything again.
    if after.is_some_and(|after| after > newest) {
        subscription.sequence = 0;
        subscription.catch_up(context, true).await?;
    }
    subscription.send_ready().await?;
    Ok(subscription)
}

impl Subscription<'_> {
    /// What it waits in is all that an idle socket holds, so the rarer steps are boxed. A client that has gone gets
    /// no frame.
    async fn run(mut self, context: &Arc<Context>) -> Result<Option<CloseFrame>> {
        let (mut next_beat, mut heard) = (Instant::now() + HEARTBEAT, 1);
        loop {
            tokio::select! {
                mail = self.listener.mailbox.take() => {
                    let is_dismissed = mail.is_dismissed;
                    Box::pin(self.deliver(context, mail)).await?;
                    if is_dismissed {
                        return Ok(Some(CloseFrame { code: RECONNECT, reason: "this node is draining".into() }));
                    }
                }
                message = self.socket.recv() => match message {
                    Some(Ok(_)) if heard < MESSAGES_A_HEARTBEAT => heard += 1,
                    Some(Ok(_)) => return Err(Problem::malformed("send nothing after the first message")),
                    Some(Err(_)) | None => return Ok(None),
                },
                () = sleep_until(next_beat) => {
                    if std::mem::take(&mut heard) == 0 {
                        return Ok(None);
                    }
                    next_beat = Instant::now() + HEARTBEAT;
                    Box::pin(self.send(Message::Ping(Default::default()))).await?;
                    Box::pin(self.send_ready()).await?;
                }
            }
        }
    }

    async fn deliver(&mut self, context: &Arc<Context>, mail: Mail) -> Result {
        if mail.has_overflowed {
            return Err(Problem::unavailable("the client has fallen too far behind"));
        }
        if mail.is_stale {
            self.catch_up(context, false).await?;
        }
        for parcel in mail.parcels {
            self.send(parcel.frame(self.format)?).await?;
        }
        Ok(())
    }

    /// Returns the player's newest sequence number. A client hears of a channel only once it would get its messages.
    async fn catch_up(&mut self, context: &Arc<Context>, is_first: bool) -> Result<i64> {
        let (session, known) = (self.listener.mailbox.session, self.sequence);
        let read = move |tx: &Tx| {
            accounts::check_alive(tx, session)?;
            let changes = super::latest(tx, session.player)?;
            let is_of_chat = |(sequence, topic): &(_, String)| {
                topic == Topic::Chat.name() && (is_first || *sequence > known)
            };
            let channels = changes.iter().any(is_of_chat).then(|| chat::public_channels(tx, session.player));
            Ok((channels.transpose()?, changes))
        };
        let (channels, changes) = context.read(read).await?;
        self.sequence = changes.last().map_or(0, |change| change.0);
        self.listener.mailbox.note_read(self.sequence);
        channels.into_iter().for_each(|channels| self.listener.tune(channels));
        for (sequence, topic) in changes.into_iter().filter(|change| change.0 > known) {
            self.push(sequence, topic).await?;
        }
        Ok(self.sequence)
    }

    async fn send_ready(&mut self) -> Result {
        self.push(self.sequence, "ready".to_owned()).await
    }

    async fn push(&mut self, sequence: i64, topic: String) -> Result {
        let frame =
            Parcel::new(Push { sequence: Some(sequence), topic, ..Push::default() }).frame(self.format)?;
        self.send(frame).await
    }

    async fn send(&mut self, message: Message) -> Result {
        let sent = timeout(PATIENCE, self.socket.send(message)).await;
        sent.ok()
            .and_then(|sent| sent.ok())
            .ok_or_else(|| Problem::unavailable("the client has stopped reading"))
    }
}
