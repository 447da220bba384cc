//! Who is held to account for a datagram.

use std::net::{IpAddr, SocketAddr};

/// An IPv4 address, or the first half of an IPv6 one, since a subscriber is given all of the second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    V4(u32),
    V6(u64),
}

impl From<SocketAddr> for Source {
    fn from(peer: SocketAddr) -> Self {
        match peer.ip().to_canonical() {
            IpAddr::V4(address) => Self::V4(address.to_bits()),
            IpAddr::V6(address) => Self::V6((address.to_bits() >> 64) as u64),
        }
    }
}
