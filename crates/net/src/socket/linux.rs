//! `recvmmsg` and `sendmmsg`.

#![expect(unsafe_code, reason = "the standard library has no batched system calls")]

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV6, UdpSocket};
use std::os::fd::AsRawFd;
use std::time::Duration;
use std::{mem, ptr};

use super::{BATCH, Batch, Envelope, MAX_DATAGRAM};

/// An address of either family. The IPv6 form is the longer, and both begin with the family and the port. An
/// IPv4 address lies where the IPv6 form has its flow label.
type Address = libc::sockaddr_in6;

const _: () = assert!(
    mem::offset_of!(libc::sockaddr_in, sin_port) == mem::offset_of!(Address, sin6_port)
        && mem::offset_of!(libc::sockaddr_in, sin_addr) == mem::offset_of!(Address, sin6_flowinfo)
);

/// What the kernel reads and fills in for one batch. Once a header is set, it points into this value.
struct Headers {
    messages: [libc::mmsghdr; BATCH],
    buffers: [libc::iovec; BATCH],
    addresses: [Address; BATCH],
}

impl Headers {
    fn new() -> Self {
        // SAFETY: these C structs hold only integers and raw pointers, for which zero is a valid value.
        unsafe { mem::zeroed() }
    }

    /// Points a header at each of `buffers` and at its address, and returns the first header.
    fn point_at(&mut self, buffers: impl Iterator<Item = (*mut u8, usize)>) -> *mut libc::mmsghdr {
        let slots = self.messages.iter_mut().zip(&mut self.buffers).zip(&mut self.addresses);
        for (((message, buffer), address), (start, length)) in slots.zip(buffers) {
            *buffer = libc::iovec { iov_base: start.cast(), iov_len: length };
            message.msg_hdr.msg_name = ptr::from_mut(address).cast();
            message.msg_hdr.msg_namelen = size_of::<Address>() as libc::socklen_t;
            message.msg_hdr.msg_iov = buffer;
            message.msg_hdr.msg_iovlen = 1;
        }
        self.messages.as_mut_ptr()
    }
}

/// The one control message that comes with a datagram.
#[repr(C)]
struct Stamp {
    header: libc::cmsghdr,
    time: libc::timespec,
}

impl Stamp {
    fn unix_time(&self) -> Option<Duration> {
        let Self { header, time } = self;
        let is_stamp = (header.cmsg_level, header.cmsg_type) == (libc::SOL_SOCKET, libc::SCM_TIMESTAMPNS);
        let (seconds, nanoseconds) = (time.tv_sec.try_into().ok()?, time.tv_nsec.try_into().ok()?);
        is_stamp.then(|| Duration::new(seconds, nanoseconds))
    }
}

/// Returns whether the system has agreed.
pub(super) fn stamp_arrivals(socket: &UdpSocket) -> bool {
    let on: libc::c_int = 1;
    let (value, length) = (ptr::from_ref(&on).cast(), size_of_val(&on) as libc::socklen_t);
    // SAFETY: the option takes an integer, which outlives the call.
    unsafe {
        libc::setsockopt(socket.as_raw_fd(), libc::SOL_SOCKET, libc::SO_TIMESTAMPNS, value, length) == 0
    }
}

pub(super) fn receive(socket: &UdpSocket, batch: &mut Batch, is_stamped: bool) {
    let mut headers = Headers::new();
    // SAFETY: these C structs hold only integers, for which zero is a valid value.
    let mut stamps = is_stamped.then(|| unsafe { mem::zeroed::<[Stamp; BATCH]>() });
    for (message, stamp) in headers.messages.iter_mut().zip(stamps.iter_mut().flatten()) {
        message.msg_hdr.msg_control = ptr::from_mut(stamp).cast();
        message.msg_hdr.msg_controllen = size_of::<Stamp>() as _;
    }
    let slots = batch.bytes.chunks_exact_mut(MAX_DATAGRAM);
    let messages = headers.point_at(slots.map(|slot| (slot.as_mut_ptr(), slot.len())));
    // SAFETY: a batch has `BATCH` slots, so each header points to a buffer, an address and any stamp of the
    // lengths that it gives. They outlive the call, and nothing else uses them during it.
    let count = unsafe { libc::recvmmsg(socket.as_raw_fd(), messages, BATCH as _, 0, ptr::null_mut()) };
    batch.envelopes.extend((0..usize::try_from(count).unwrap_or(0)).map(|index| Envelope {
        peer: from_kernel(&headers.addresses[index]),
        start: index * MAX_DATAGRAM,
        length: headers.messages[index].msg_len as usize,
    }));
    batch.stamps.extend(stamps.iter().flatten().take(batch.envelopes.len()).map(Stamp::unix_time));
}

pub(super) fn send(socket: &UdpSocket, batch: &Batch) -> u64 {
    let mut headers = Headers::new();
    for (address, envelope) in headers.addresses.iter_mut().zip(&batch.envelopes) {
        to_kernel(envelope.peer, address);
    }
    let datagrams = batch.envelopes.iter().map(|envelope| batch.datagram(envelope));
    let messages = headers.point_at(datagrams.map(|bytes| (bytes.as_ptr().cast_mut(), bytes.len())));
    let count = batch.envelopes.len().min(BATCH);
    let (mut next, mut unsent) = (0, 0);
    while next < count {
        // SAFETY: the headers from `next` to `count` point to buffers and addresses of the lengths that they
        // give. Those outlive the call, and the kernel only reads them.
        let sent = unsafe { libc::sendmmsg(socket.as_raw_fd(), messages.add(next), (count - next) as _, 0) };
        // An error concerns the first datagram alone. Those for other peers must still leave.
        unsent += u64::from(sent <= 0);
        next += sent.max(1) as usize;
    }
    unsent
}

fn from_kernel(address: &Address) -> SocketAddr {
    let port = u16::from_be(address.sin6_port);
    if i32::from(address.sin6_family) == libc::AF_INET {
        (Ipv4Addr::from(address.sin6_flowinfo.to_ne_bytes()), port).into()
    } else {
        SocketAddrV6::new(address.sin6_addr.s6_addr.into(), port, 0, address.sin6_scope_id).into()
    }
}

fn to_kernel(peer: SocketAddr, address: &mut Address) {
    address.sin6_port = peer.port().to_be();
    match peer {
        SocketAddr::V4(peer) => {
            address.sin6_family = libc::AF_INET as libc::sa_family_t;
            address.sin6_flowinfo = u32::from_ne_bytes(peer.ip().octets());
        }
        SocketAddr::V6(peer) => {
            address.sin6_family = libc::AF_INET6 as libc::sa_family_t;
            address.sin6_addr.s6_addr = peer.ip().octets();
            address.sin6_scope_id = peer.scope_id();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;
    use crate::socket::{BatchSocket, SystemCalls};

    #[test]
    fn a_datagram_is_stamped_only_once_that_is_asked_for() {
        let mut socket = BatchSocket::bind((Ipv4Addr::LOCALHOST, 0).into(), SystemCalls::Batched).unwrap();
        let echo = |socket: &mut BatchSocket| {
            socket.queue(socket.address(), |_| 1);
            socket.flush();
            while socket.receive() == 0 {}
            socket.arrival(0)
        };
        assert_eq!(echo(&mut socket), None);

        socket.stamp_arrivals();
        let unix_time = || SystemTime::UNIX_EPOCH.elapsed().unwrap();
        let (before, arrival) = (unix_time(), echo(&mut socket).unwrap());
        assert!((before..=unix_time()).contains(&arrival));
    }
}
