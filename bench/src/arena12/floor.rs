//! The floor: a UDP server with no game and no encryption, and its clients.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::mpsc;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use matchlock_bench::process::Process;
use matchlock_net::socket::{BATCH, BatchSocket, SystemCalls};

use super::run::{Contender, Counts};
use super::{Result, SEATS, TICK_RATE};

const SLOTS: usize = 8;
const INPUT_BYTES: usize = 12;
const STATE_BYTES: usize = 150;

pub struct Floor {
    server: Process,
    address: String,
}

impl Contender for Floor {
    const NAME: &str = "floor";

    fn start(matches: usize, core: usize) -> Result<Self> {
        let mut server = Process::start(core, &format!("floor-server {matches}"), &[])?;
        Ok(Self { address: server.read_line()?, server })
    }

    fn start_clients(&self, matches: usize, core: usize) -> Result<Process> {
        Process::start(core, &format!("floor-clients {matches} {}", self.address), &[])
    }

    fn process(&self) -> &Process {
        &self.server
    }

    fn counts(&mut self) -> Result<Counts> {
        let numbers: Vec<f64> = self.server.ask()?.split(' ').flat_map(str::parse).collect();
        let [clients, match_ticks, inputs, states] = numbers[..].try_into()?;
        let bytes_sent = states * STATE_BYTES as f64;
        Ok(Counts { clients, match_ticks, inputs, states, bytes_sent, ..Counts::default() })
    }
}

/// Prints its address, and then its counts for each line of input.
pub fn serve(matches: usize) -> Result {
    let mut socket = BatchSocket::bind((Ipv4Addr::LOCALHOST, 0).into(), SystemCalls::Batched)?;
    println!("{}", socket.address());
    let (ask, questions) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().try_for_each(|_| ask.send(())));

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

pub fn play(matches: usize, server: SocketAddr) -> Result {
    let connect = |_| {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.connect(server)?;
        socket.set_nonblocking(true)?;
        Ok(socket)
    };
    let sockets = (0..matches * SEATS).map(connect).collect::<io::Result<Vec<_>>>()?;
    let mut input = [0; INPUT_BYTES];
    for slot in slots() {
        for (number, socket) in (0_u16..).zip(&sockets).skip(slot).step_by(SLOTS) {
            while socket.recv(&mut [0; STATE_BYTES]).is_ok() {}
            input[..2].copy_from_slice(&number.to_le_bytes());
            socket.send(&input)?;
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
