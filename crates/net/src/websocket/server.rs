//! The server's side: a task on an I/O thread has the socket, and meets a tick thread in two bounded queues.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use crossbeam_queue::ArrayQueue;
use matchlock_protocol::{CloseReason, LINK_TIMEOUT, MAX_PACKET};
use tokio::sync::Notify;
use tokio::time::timeout;

use super::{MAX_MESSAGE, READ_BUFFER};

/// Packets that may wait in each direction. Past that the oldest is lost: a newer one says the same and more.
const QUEUE: usize = 8;

const TICKET_WAIT: Duration = Duration::from_secs(5);

/// How long a client has to answer the closing message.
const CLOSING_WAIT: Duration = Duration::from_secs(1);

/// Four times what a client sends at the highest tick rate. Reading pauses past it, which slows the sender.
const MAX_MESSAGES_A_SECOND: u32 = 512;

/// Totals over many links.
#[derive(Debug, Default)]
pub struct WebSocketCounters {
    /// Dropped: text, longer than a packet, or not a WebSocket message at all.
    pub malformed: AtomicU64,
    /// Dropped: pushed out of a full queue.
    pub overflowed: AtomicU64,
}

/// A packet in a fixed space, so that a tick thread neither allocates nor frees one.
struct Parcel {
    bytes: [u8; MAX_PACKET],
    length: usize,
}

impl Parcel {
    fn new(packet: &[u8]) -> Option<Self> {
        let mut bytes = [0; MAX_PACKET];
        bytes.get_mut(..packet.len())?.copy_from_slice(packet);
        Some(Self { bytes, length: packet.len() })
    }

    fn packet(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

struct Queues {
    inbound: ArrayQueue<(Parcel, Instant)>,
    outbound: ArrayQueue<Parcel>,
    /// Set by whichever end lets go first.
    closed: AtomicBool,
    relay: Notify,
    counters: Arc<WebSocketCounters>,
}

impl Queues {
    fn push<T>(&self, queue: &ArrayQueue<T>, item: Option<T>) {
        let counter = match item.map(|item| queue.force_push(item)) {
            None => &self.counters.malformed,
            Some(Some(_oldest)) => &self.counters.overflowed,
            Some(None) => return,
        };
        counter.fetch_add(1, Relaxed);
    }
}

/// Sets the limits of a socket that is about to open.
pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE).read_buffer_size(READ_BUFFER)
}

/// The first message, unless it is late or not binary.
pub async fn read_ticket(socket: &mut WebSocket) -> Option<Bytes> {
    match timeout(TICKET_WAIT, socket.recv()).await {
        Ok(Some(Ok(Message::Binary(ticket)))) => Some(ticket),
        _ => None,
    }
}

/// Tells a client why it gets no link.
pub async fn refuse(mut socket: WebSocket, reason: CloseReason) {
    if send(&mut socket, Message::binary(reason.to_packet())).await {
        close(socket).await;
    }
}

/// The two ends of a new link.
pub fn link(counters: Arc<WebSocketCounters>) -> (WebSocketLink, Relay) {
    let queues = Arc::new(Queues {
        inbound: ArrayQueue::new(QUEUE),
        outbound: ArrayQueue::new(QUEUE),
        closed: AtomicBool::new(false),
        relay: Notify::new(),
        counters,
    });
    (WebSocketLink(queues.clone()), Relay(queues))
}

/// The tick thread's end. Dropping it closes the socket, once what was sent has left.
pub struct WebSocketLink(Arc<Queues>);

impl WebSocketLink {
    /// Hands over each waiting packet with the time at which it arrived. Returns whether the link is open.
    pub fn receive(&self, mut take: impl FnMut(&[u8], Instant)) -> bool {
        let open = !self.0.closed.load(Acquire);
        for (parcel, arrival) in std::iter::from_fn(|| self.0.inbound.pop()).take(QUEUE) {
            take(parcel.packet(), arrival);
        }
        open
    }

    /// Queues a packet without a lock. It leaves after [`flush`](Self::flush).
    pub fn send(&self, packet: &[u8]) {
        self.0.push(&self.0.outbound, Parcel::new(packet));
    }

    /// Wakes the I/O thread, which may take a lock. Call it after a tick.
    pub fn flush(&self) {
        self.0.relay.notify_one();
    }
}

impl Drop for WebSocketLink {
    fn drop(&mut self) {
        self.0.closed.store(true, Release);
        self.flush();
    }
}

/// The I/O thread's end.
pub struct Relay(Arc<Queues>);

impl Relay {
    /// Moves packets between the socket and the queues until either side closes.
    pub async fn run(self, mut socket: WebSocket) {
        let mut allowance = Allowance { since: Instant::now(), used: 0 };
        loop {
            let open = tokio::select! {
                biased;
                () = self.0.relay.notified() => self.write(&mut socket).await,
                message = async { allowance.wait().await; socket.recv().await } => {
                    allowance.used += 1;
                    message.is_some_and(|message| self.read(message))
                }
            };
            if !open {
                break;
            }
        }
        drop(self);
        close(socket).await;
    }

    /// Returns whether the link is still open.
    fn read(&self, message: Result<Message, axum::Error>) -> bool {
        let parcel = match message {
            Ok(Message::Binary(packet)) => Parcel::new(&packet),
            Ok(Message::Text(_)) => None,
            Ok(Message::Ping(_) | Message::Pong(_)) => return true,
            Ok(Message::Close(_)) => return false,
            Err(error) => {
                self.0.counters.malformed.fetch_add(is_malformed(error).into(), Relaxed);
                return false;
            }
        };
        self.0.push(&self.0.inbound, parcel.map(|parcel| (parcel, Instant::now())));
        true
    }

    async fn write(&self, socket: &mut WebSocket) -> bool {
        // Read first: the tick thread's last packet is queued before it closes.
        let open = !self.0.closed.load(Acquire);
        while let Some(packet) = self.0.outbound.pop().map(|parcel| Bytes::copy_from_slice(parcel.packet())) {
            if !send(socket, Message::Binary(packet)).await {
                return false;
            }
        }
        open
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.0.closed.store(true, Release);
    }
}

/// The messages read in the present second.
struct Allowance {
    since: Instant,
    used: u32,
}

impl Allowance {
    async fn wait(&mut self) {
        if self.used >= MAX_MESSAGES_A_SECOND {
            tokio::time::sleep_until((self.since + Duration::from_secs(1)).into()).await;
            *self = Self { since: Instant::now(), used: 0 };
        }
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

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(LINK_TIMEOUT, socket.send(message)).await, Ok(Ok(())))
}

/// Reads on until the client closes too. Closing with bytes unread resets the connection, and the client may
/// then lose the packet that says why.
async fn close(mut socket: WebSocket) {
    let closing = async {
        let _ = socket.send(Message::Close(None)).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    let _ = timeout(CLOSING_WAIT, closing).await;
}
