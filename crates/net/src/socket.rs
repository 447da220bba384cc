//! A UDP socket that reads and writes many datagrams with one system call.

#[cfg(target_os = "linux")]
mod linux;
mod portable;

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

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
struct Batch {
    bytes: Box<[u8]>,
    envelopes: Vec<Envelope>,
}

impl Batch {
    fn new() -> Self {
        Self { bytes: vec![0; BATCH * MAX_DATAGRAM].into(), envelopes: Vec::with_capacity(BATCH) }
    }

    fn datagram(&self, envelope: &Envelope) -> &[u8] {
        &self.bytes[envelope.start..][..envelope.length]
    }
}

type Receive = fn(&UdpSocket, &mut Batch);
/// Returns the number of datagrams that the system would not take.
type Send = fn(&UdpSocket, &Batch) -> u64;

/// No method blocks or allocates.
pub struct BatchSocket {
    socket: UdpSocket,
    address: SocketAddr,
    receive: Receive,
    send: Send,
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
        let (receive, send): (Receive, Send) = match calls {
            #[cfg(target_os = "linux")]
            SystemCalls::Batched => (linux::receive, linux::send),
            _ => (portable::receive, portable::send),
        };
        let address = socket.local_addr()?;
        Ok(Self { socket, address, receive, send, inbound: Batch::new(), outbound: Batch::new(), unsent: 0 })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Reads the next batch and returns its size. More may be waiting if that is [`BATCH`].
    pub fn receive(&mut self) -> usize {
        self.inbound.envelopes.clear();
        (self.receive)(&self.socket, &mut self.inbound);
        self.inbound.envelopes.len()
    }

    /// One datagram of the batch last read, and who sent it.
    #[inline]
    pub fn received(&mut self, index: usize) -> (SocketAddr, &mut [u8]) {
        let Envelope { peer, start, length } = self.inbound.envelopes[index];
        (peer, &mut self.inbound.bytes[start..][..length])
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
            self.unsent += (self.send)(&self.socket, &self.outbound);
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
