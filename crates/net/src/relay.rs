//! Links whose socket a task on an I/O thread has. The task meets a tick thread in two bounded queues.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use crossbeam_queue::ArrayQueue;
use matchlock_protocol::{CloseReason, MAX_PACKET};
use tokio::sync::Notify;
use tokio::time::timeout;

/// Packets that may wait in each direction. Past that the oldest is lost: a newer one says the same and more.
pub(crate) const QUEUE: usize = 8;

pub(crate) const TICKET_WAIT: Duration = Duration::from_secs(5);

/// How long a client has to take its farewell and close.
const CLOSING_WAIT: Duration = Duration::from_secs(1);

/// Four times what a client sends at the highest tick rate. Reading pauses past it, which slows the sender.
const MAX_MESSAGES_A_SECOND: u32 = 512;

/// The server's end of a WebSocket or of a WebTransport session.
pub trait Carrier: Send {
    /// What the client sends first, unless that is not of a ticket's form.
    fn ticket(&mut self) -> impl Future<Output = Option<Bytes>> + Send;

    /// Loses nothing if it is cancelled.
    fn receive(&mut self) -> impl Future<Output = Arrival> + Send;

    /// Returns whether the link is still open.
    fn send(&mut self, packet: &[u8]) -> impl Future<Output = bool> + Send;

    /// Sees to it that the last packet arrives. It is cancelled if the client takes too long.
    fn close(self) -> impl Future<Output = ()> + Send;
}

pub enum Arrival {
    Packet(Bytes),
    /// A message of the carrier's own.
    Upkeep,
    /// A message that is no packet.
    Malformed,
    /// The link has ended for what the client sent.
    Broken,
    Closed,
}

/// Totals over many links.
#[derive(Debug, Default)]
pub struct RelayCounters {
    /// Dropped: text, longer than a packet, or not a message at all.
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
    counters: Arc<RelayCounters>,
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

/// The client's ticket, unless it is late.
pub async fn read_ticket(carrier: &mut impl Carrier) -> Option<Bytes> {
    timeout(TICKET_WAIT, carrier.ticket()).await.ok()?
}

/// Tells a client why it gets no link.
pub async fn refuse(mut carrier: impl Carrier, reason: CloseReason) {
    if carrier.send(&reason.to_packet()).await {
        let _ = timeout(CLOSING_WAIT, carrier.close()).await;
    }
}

/// The two ends of a new link.
pub fn link(counters: Arc<RelayCounters>) -> (RelayedLink, Relay) {
    let queues = Arc::new(Queues {
        inbound: ArrayQueue::new(QUEUE),
        outbound: ArrayQueue::new(QUEUE),
        closed: AtomicBool::new(false),
        relay: Notify::new(),
        counters,
    });
    (RelayedLink(queues.clone()), Relay(queues))
}

/// The tick thread's end. Dropping it closes the socket, once what was sent has left.
pub struct RelayedLink(Arc<Queues>);

impl RelayedLink {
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

impl Drop for RelayedLink {
    fn drop(&mut self) {
        self.0.closed.store(true, Release);
        self.flush();
    }
}

/// The I/O thread's end.
pub struct Relay(Arc<Queues>);

impl Relay {
    /// Moves packets between the carrier and the queues until either side closes.
    pub async fn run(self, mut carrier: impl Carrier) {
        let mut allowance = Allowance { since: Instant::now(), used: 0 };
        loop {
            let open = tokio::select! {
                biased;
                () = self.0.relay.notified() => self.write(&mut carrier).await,
                arrival = async { allowance.wait().await; carrier.receive().await } => {
                    allowance.used += 1;
                    self.read(&arrival)
                }
            };
            if !open {
                break;
            }
        }
        drop(self);
        let _ = timeout(CLOSING_WAIT, carrier.close()).await;
    }

    /// Returns whether the link is still open.
    fn read(&self, arrival: &Arrival) -> bool {
        let parcel = match arrival {
            Arrival::Packet(packet) => Parcel::new(packet),
            Arrival::Malformed | Arrival::Broken => None,
            Arrival::Upkeep => return true,
            Arrival::Closed => return false,
        };
        self.0.push(&self.0.inbound, parcel.map(|parcel| (parcel, Instant::now())));
        !matches!(arrival, Arrival::Broken)
    }

    async fn write(&self, carrier: &mut impl Carrier) -> bool {
        // Read first: the tick thread's last packet is queued before it closes.
        let open = !self.0.closed.load(Acquire);
        while let Some(parcel) = self.0.outbound.pop() {
            if !carrier.send(parcel.packet()).await {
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
