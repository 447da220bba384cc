//! A classic BPF program by which Linux drops a flood before it takes room in a socket's buffer. It needs no privilege.

use std::net::UdpSocket;

use libc::{BPF_ABS, BPF_B, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, SKF_NET_OFF};
use socket2::{SockFilter, SockRef};

use super::Source;

/// Places in an IP header.
const VERSION: i32 = 0;
const IPV4_SOURCE: i32 = 12;
const IPV6_SOURCE: i32 = 8;

/// The least first byte of an IPv6 header.
const IPV6: u32 = 0x60;

pub(super) fn shun(socket: &UdpSocket, sources: &[Source]) {
    let socket = SockRef::from(socket);
    // Where the system refuses, the flood is read and dropped instead.
    let _ = if sources.is_empty() { socket.detach_filter() } else { socket.attach_filter(&program(sources)) };
}

fn program(sources: &[Source]) -> Vec<SockFilter> {
    let mut program = Vec::new();
    for &source in sources {
        program.push(load(BPF_B, VERSION));
        match source {
            Source::V4(address) => program.extend([
                skip(BPF_JGE, IPV6, 3, 0),
                load(BPF_W, IPV4_SOURCE),
                skip(BPF_JEQ, address, 0, 1),
            ]),
            Source::V6(prefix) => program.extend([
                skip(BPF_JGE, IPV6, 0, 5),
                load(BPF_W, IPV6_SOURCE),
                skip(BPF_JEQ, (prefix >> 32) as u32, 0, 3),
                load(BPF_W, IPV6_SOURCE + 4),
                skip(BPF_JEQ, prefix as u32, 0, 1),
            ]),
        }
        program.push(keep(0));
    }
    program.push(keep(u32::MAX));
    program
}

fn load(size: u32, place: i32) -> SockFilter {
    SockFilter::new((BPF_LD | BPF_ABS | size) as u16, 0, 0, (SKF_NET_OFF + place).cast_unsigned())
}

/// Compares what was loaded with `value`, and passes over some instructions.
fn skip(comparison: u32, value: u32, if_true: u8, if_false: u8) -> SockFilter {
    SockFilter::new((BPF_JMP | comparison) as u16, if_true, if_false, value)
}

fn keep(bytes: u32) -> SockFilter {
    SockFilter::new(BPF_RET as u16, 0, 0, bytes)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Whether a datagram on loopback gets past a filter.
    fn passes(socket: &UdpSocket, shunned: &[Source]) -> bool {
        shun(socket, shunned);
        socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        socket.send_to(b"a datagram", socket.local_addr().unwrap()).unwrap();
        socket.recv(&mut [0; 16]).is_ok_and(|length| length == 10)
    }

    #[test]
    fn only_a_shunned_source_is_dropped_and_only_until_it_is_pardoned() {
        let (ipv4, ipv6) = (Source::V4(0x7f00_0001), Source::V6(0));
        let others = [Source::V4(0), Source::V4(0x7f00_0002), Source::V6(1), Source::V6(1 << 32)];
        // Some machines have no IPv6.
        let sockets = [(UdpSocket::bind("127.0.0.1:0").unwrap(), ipv4, ipv6)]
            .into_iter()
            .chain(UdpSocket::bind("[::1]:0").map(|socket| (socket, ipv6, ipv4)));
        for (socket, own, of_other_family) in sockets {
            assert!(passes(&socket, &[&others[..], &[of_other_family]].concat()));
            assert!(!passes(&socket, &[&others[..], &[own]].concat()));
            assert!(passes(&socket, &[]));
        }
    }
}
