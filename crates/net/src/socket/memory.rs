//! A socket with no network, for tests and fuzzing.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::{BATCH, Batch, BatchSocket, Envelope, MAX_DATAGRAM, Medium, Source};

pub type MemorySocket = BatchSocket<Memory>;

/// Datagrams, each with the address of the other end.
#[derive(Default)]
pub struct Memory {
    pub inbox: VecDeque<(SocketAddr, Vec<u8>)>,
    pub outbox: VecDeque<(SocketAddr, Vec<u8>)>,
    /// Those last asked for. Like most systems, it still delivers their datagrams.
    pub shunned: Vec<Source>,
}

impl Default for MemorySocket {
    fn default() -> Self {
        Self::over(Memory::default())
    }
}

impl Medium for Memory {
    fn receive(&mut self, batch: &mut Batch) {
        for (index, (peer, datagram)) in self.inbox.drain(..self.inbox.len().min(BATCH)).enumerate() {
            let (start, length) = (index * MAX_DATAGRAM, datagram.len().min(MAX_DATAGRAM));
            batch.bytes[start..][..length].copy_from_slice(&datagram[..length]);
            batch.envelopes.push(Envelope { peer, start, length });
        }
    }

    fn send(&mut self, batch: &Batch) -> u64 {
        self.outbox.extend(batch.envelopes.iter().map(|it| (it.peer, batch.datagram(it).to_vec())));
        0
    }

    fn shun(&mut self, sources: &[Source]) {
        sources.clone_into(&mut self.shunned);
    }
}
