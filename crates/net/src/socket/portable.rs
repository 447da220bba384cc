//! One system call for each datagram, through the standard library.

use std::io::ErrorKind;
use std::net::UdpSocket;

use super::{BATCH, Batch, Envelope, MAX_DATAGRAM};

pub(super) fn receive(socket: &UdpSocket, batch: &mut Batch) {
    for start in (0..BATCH).map(|index| index * MAX_DATAGRAM) {
        match socket.recv_from(&mut batch.bytes[start..][..MAX_DATAGRAM]) {
            Ok((length, peer)) => batch.envelopes.push(Envelope { peer, start, length }),
            Err(error) if error.kind() == ErrorKind::WouldBlock => break,
            // Windows reports an oversized datagram, or a peer that has gone, as an error of the socket.
            Err(_) => {}
        }
    }
}

pub(super) fn send(socket: &UdpSocket, batch: &Batch) -> u64 {
    let fails = |envelope: &&Envelope| socket.send_to(batch.datagram(envelope), envelope.peer).is_err();
    batch.envelopes.iter().filter(fails).count() as u64
}
