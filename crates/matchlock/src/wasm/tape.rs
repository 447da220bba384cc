//! A file in memory, which grows while it is read.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// One vector would leave its outgrown copies behind, since wasm never hands memory back.
const BLOCK: usize = 64 << 10;

/// A clone shares the bytes, and reads from a place of its own.
#[derive(Clone, Default)]
pub struct Tape {
    blocks: Arc<Mutex<Vec<Vec<u8>>>>,
    position: u64,
}

impl Tape {
    pub fn len(&self) -> usize {
        let blocks = self.blocks();
        blocks.last().map_or(0, |last| (blocks.len() - 1) * BLOCK + last.len())
    }

    pub fn append(&self, mut bytes: &[u8]) {
        let mut blocks = self.blocks();
        while !bytes.is_empty() {
            match blocks.last_mut().filter(|last| last.len() < BLOCK) {
                Some(last) => {
                    let (head, rest) = bytes.split_at(bytes.len().min(BLOCK - last.len()));
                    last.extend_from_slice(head);
                    bytes = rest;
                }
                None => blocks.push(Vec::with_capacity(BLOCK)),
            }
        }
    }

    fn blocks(&self) -> MutexGuard<'_, Vec<Vec<u8>>> {
        self.blocks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for Tape {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = usize::try_from(self.position).unwrap_or(usize::MAX);
        let blocks = self.blocks();
        let mut rest =
            blocks.get(start / BLOCK).and_then(|block| block.get(start % BLOCK..)).unwrap_or_default();
        let count = rest.read(buffer)?;
        drop(blocks);
        self.position += count as u64;
        Ok(count)
    }
}

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Tape {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::End(offset) => (self.len() as u64).saturating_add_signed(offset),
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
        };
        Ok(self.position)
    }
}
