//! The floor: a UDP server with no game and no encryption, and its clients.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::thread::sleep;
use std::time::{Duration, Instant};

use matchlock_net::socket::{BATCH, BatchSocket, SystemCalls};

use super::{Result, SEATS, TICK_RATE, input_lines};

const SLOTS: usize = 8;
const INPUT_BYTES: usize = 12;
const STATE_BYTES: usize = 150;

/// Prints its address, and then its counts for each line of input.
pub fn serve(matches: usize) -> Result {
    let mut socket = BatchSocket::bind((Ipv4Addr::LOCALHOST, 0).into(), SystemCalls::Batched)?;
    println!("{}", socket.address());
    let questions = input_lines();

    let mut peers = vec![None; matches * SEATS];
    let (mut match_ticks, mut inputs, mut states) = (0, 0, 0);
    for slot in slots() {
        inputs += read_inputs(&mut socket, &mut peers);
        for seats in peers.chunks(SEATS).skip(slot).step_by(SLOTS) {
            match_ticks += 1;
            for &peer in seats.iter().flatten() {
                socket.queue(peer, |_| STATE_BYTES);
                states += 1;
            }
        }
        socket.flush();
        if questions.try_recv().is_ok() {
            println!("{} {match_ticks} {inputs} {states}", peers.iter().flatten().count());
        }
    }
    Ok(())
}

/// An input begins with its client's number. Returns how many there were.
fn read_inputs(socket: &mut BatchSocket, peers: &mut [Option<SocketAddr>]) -> usize {
    let mut total = 0;
    loop {
        let count = socket.receive();
        for index in 0..count {
            let (peer, input) = socket.received(index);
            let number = input.first_chunk().map(|&bytes| usize::from(u16::from_le_bytes(bytes)));
            if let Some(known) = number.and_then(|number| peers.get_mut(number)) {
                *known = Some(peer);
            }
        }
        total += count;
        if count < BATCH {
            return total;
        }
    }
}

/// Prints their totals for each line of input.
pub fn play(matches: usize, server: SocketAddr) -> Result {
    let connect = |_| {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.connect(server)?;
        socket.set_nonblocking(true)?;
        Ok(socket)
    };
    let sockets = (0..matches * SEATS).map(connect).collect::<io::Result<Vec<_>>>()?;
    let (mut input, questions) = ([0; INPUT_BYTES], input_lines());
    let (mut states, mut bytes) = (0, 0);
    for slot in slots() {
        for (number, socket) in (0_u16..).zip(&sockets).skip(slot).step_by(SLOTS) {
            while let Ok(length) = socket.recv(&mut [0; STATE_BYTES]) {
                states += 1;
                bytes += length;
            }
            input[..2].copy_from_slice(&number.to_le_bytes());
            socket.send(&input)?;
        }
        if questions.try_recv().is_ok() {
            println!("{states} {bytes}");
        }
    }
    Ok(())
}

/// Waits for each slot of each tick.
fn slots() -> impl Iterator<Item = usize> {
    let began = Instant::now();
    (0..).map(move |count| {
        let due = Duration::from_secs(count) / (TICK_RATE * SLOTS as u32);
        sleep(due.saturating_sub(began.elapsed()));
        count as usize % SLOTS
    })
}
