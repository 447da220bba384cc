//! A UDP socket that reads and writes many datagrams with one system call.

#[cfg(target_os = "linux")]
mod filter;
#[cfg(target_os = "linux")]
mod linux;
mod memory;
mod portable;
mod source;

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

pub use memory::{Memory, MemorySocket};
pub use source::Source;

/// The most datagrams in one batch.
pub const BATCH: usize = 64;

/// A longer datagram is cut to this length. It is above any that is valid, so a cut one is refused.
pub const MAX_DATAGRAM: usize = 1280;

/// Holds what arrives while the thread ticks. The system may grant less.
const KERNEL_BUFFER: usize = 4 << 20;

/// How datagrams cross to the kernel.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum SystemCalls {
    /// `recvmmsg` and `sendmmsg` on Linux, and the portable way elsewhere.
    #[default]
    Batched,
    /// One call for each datagram.
    Portable,
}

#[derive(Clone, Copy)]
struct Envelope {
    peer: SocketAddr,
    start: usize,
    length: usize,
}

/// Datagrams in one buffer that never grows.
pub struct Batch {
    bytes: Box<[u8]>,
    envelopes: Vec<Envelope>,
    /// When each arrived, since the Unix epoch. It is empty unless the socket stamps them.
    stamps: Vec<Option<Duration>>,
}

impl Batch {
    fn new() -> Self {
        let (envelopes, stamps) = (Vec::with_capacity(BATCH), Vec::with_capacity(BATCH));
        Self { bytes: vec![0; BATCH * MAX_DATAGRAM].into(), envelopes, stamps }
    }

    fn datagram(&self, envelope: &Envelope) -> &[u8] {
        &self.bytes[envelope.start..][..envelope.length]
    }
}

/// What carries a socket's datagrams.
pub trait Medium {
    /// Fills an empty batch with what has arrived.
    fn receive(&mut self, batch: &mut Batch);

    /// Returns the number of datagrams that it would not take.
    fn send(&mut self, batch: &Batch) -> u64;

    /// Drops what comes from these sources and from no others, if it is able to.
    fn shun(&mut self, sources: &[Source]);
}

/// The system's own socket.
pub struct Network {
    socket: UdpSocket,
    address: SocketAddr,
    calls: SystemCalls,
    is_stamped: bool,
}

impl Medium for Network {
    fn receive(&mut self, batch: &mut Batch) {
        match self.calls {
            #[cfg(target_os = "linux")]
            SystemCalls::Batched => linux::receive(&self.socket, batch, self.is_stamped),
            _ => portable::receive(&self.socket, batch),
        }
    }

    fn send(&mut self, batch: &Batch) -> u64 {
        match self.calls {
            #[cfg(target_os = "linux")]
            SystemCalls::Batched => linux::send(&self.socket, batch),
            _ => portable::send(&self.socket, batch),
        }
    }

    #[cfg(target_os = "linux")]
    fn shun(&mut self, sources: &[Source]) {
        filter::shun(&self.socket, sources);
    }

    #[cfg(not(target_os = "linux"))]
    fn shun(&mut self, _: &[Source]) {}
}

/// No method blocks or allocates.
pub struct BatchSocket<M = Network> {
    pub medium: M,
    inbound: Batch,
    outbound: Batch,
    unsent: u64,
}

impl BatchSocket {
    pub fn bind(address: SocketAddr, calls: SystemCalls) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        // A system that refuses these keeps its default sizes, which serve at a lower load.
        let _ = socket2::SockRef::from(&socket).set_recv_buffer_size(KERNEL_BUFFER);
        let _ = socket2::SockRef::from(&socket).set_send_buffer_size(KERNEL_BUFFER);
        Ok(Self::over(Network { address: socket.local_addr()?, socket, calls, is_stamped: false }))
    }

    pub fn address(&self) -> SocketAddr {
        self.medium.address
    }

    /// Has the system note when each datagram arrives, if it can.
    pub fn stamp_arrivals(&mut self) {
        #[cfg(target_os = "linux")]
        if self.medium.calls == SystemCalls::Batched {
            self.medium.is_stamped = linux::stamp_arrivals(&self.medium.socket);
        }
    }

    /// Whether datagrams come to no harm by waiting: they keep their time of arrival, and there is room for them.
    pub fn is_patient(&self) -> bool {
        let buffer = socket2::SockRef::from(&self.medium.socket).recv_buffer_size();
        self.medium.is_stamped && buffer.is_ok_and(|bytes| bytes >= KERNEL_BUFFER)
    }
}

impl<M: Medium> BatchSocket<M> {
    fn over(medium: M) -> Self {
        Self { medium, inbound: Batch::new(), outbound: Batch::new(), unsent: 0 }
    }

    /// Reads the next batch and returns its size. More may be waiting if that is [`BATCH`].
    pub fn receive(&mut self) -> usize {
        self.inbound.envelopes.clear();
        self.inbound.stamps.clear();
        self.medium.receive(&mut self.inbound);
        self.inbound.envelopes.len()
    }

    /// One datagram of the batch last read, and who sent it.
    #[inline]
    pub fn received(&mut self, index: usize) -> (SocketAddr, &mut [u8]) {
        let Envelope { peer, start, length } = self.inbound.envelopes[index];
        (peer, &mut self.inbound.bytes[start..][..length])
    }

    /// When a datagram of the batch last read arrived, since the Unix epoch, if the system has noted it.
    #[inline]
    pub fn arrival(&self, index: usize) -> Option<Duration> {
        *self.inbound.stamps.get(index)?
    }

    /// Adds a datagram to the outgoing batch. `write` fills in its bytes and returns its length.
    #[inline]
    pub fn queue(&mut self, peer: SocketAddr, write: impl FnOnce(&mut [u8]) -> usize) -> usize {
        if self.outbound.envelopes.len() == BATCH {
            self.flush();
        }
        let start = self.outbound.envelopes.last().map_or(0, |last| last.start + last.length);
        let length = write(&mut self.outbound.bytes[start..][..MAX_DATAGRAM]);
        self.outbound.envelopes.push(Envelope { peer, start, length });
        length
    }

    pub fn flush(&mut self) {
        if !self.outbound.envelopes.is_empty() {
            self.unsent += self.medium.send(&self.outbound);
            self.outbound.envelopes.clear();
        }
    }

    /// How many datagrams the system would not take, and so were lost.
    pub fn unsent(&self) -> u64 {
        self.unsent
    }
}

/// Binds a socket on a free port, from which `peer` can be reached.
pub(crate) fn connected_to(peer: SocketAddr) -> io::Result<UdpSocket> {
    let socket = match peer {
        SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)),
        SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)),
    }?;
    socket.connect(peer)?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}
