//! Reads records from anywhere in a file.

use std::io::{self, Read, Seek, SeekFrom};

use super::{MAX_RECORD, RECORD_HEAD, SYNC, checksum};

trait Bytes: Read + Seek + Send {}

impl<T: Read + Seek + Send> Bytes for T {}

pub enum Found {
    /// Its kind. Its body is in [`Source::body`].
    Record(u8),
    /// The file ends within it, or its length is wrong.
    Cut,
    Absurd(usize),
    Damaged,
}

pub struct Source {
    bytes: Box<dyn Bytes>,
    pub len: u64,
    pub body: Vec<u8>,
    /// How many more bytes may be read in vain. A file can be full of false starts that each claim megabytes.
    patience: u64,
}

impl Source {
    pub fn new(bytes: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        let mut source = Self { bytes: Box::new(bytes), len: 0, body: Vec::new(), patience: 0 };
        source.measure()?;
        Ok(source)
    }

    /// Notes how long the file is now.
    pub fn measure(&mut self) -> io::Result<()> {
        self.len = self.bytes.seek(SeekFrom::End(0))?;
        self.patience = 4 * self.len;
        Ok(())
    }

    /// Fills `body` with up to `count` bytes.
    pub fn read(&mut self, offset: u64, count: usize) -> io::Result<&[u8]> {
        self.body.resize(self.len.saturating_sub(offset).min(count as u64) as usize, 0);
        self.bytes.seek(SeekFrom::Start(offset.min(self.len)))?;
        self.bytes.read_exact(&mut self.body)?;
        Ok(&self.body)
    }

    pub fn record(&mut self, offset: u64) -> io::Result<Found> {
        let Some(&[s0, s1, s2, kind, a, b, c, d, e, f, g, h]) = self.read(offset, RECORD_HEAD)?.first_chunk()
        else {
            return Ok(Found::Cut);
        };
        let (length, start) = (u32::from_le_bytes([a, b, c, d]) as usize, offset + RECORD_HEAD as u64);
        Ok(match length {
            _ if [s0, s1, s2] != SYNC => Found::Damaged,
            _ if length > MAX_RECORD => Found::Absurd(length),
            _ if start + length as u64 > self.len => Found::Cut,
            _ if checksum(kind, self.read(start, length)?) == u32::from_le_bytes([e, f, g, h]) => {
                Found::Record(kind)
            }
            _ => Found::Damaged,
        })
    }

    /// The offset of the first sound record after this one.
    pub fn next_sound(&mut self, mut offset: u64) -> io::Result<Option<u64>> {
        const BLOCK: usize = 1024;
        offset += 1;
        while offset + RECORD_HEAD as u64 <= self.len && self.patience > 0 {
            let Some(start) = self.read(offset, BLOCK)?.windows(SYNC.len()).position(|window| window == SYNC)
            else {
                offset += (BLOCK - SYNC.len() + 1) as u64;
                continue;
            };
            offset += start as u64;
            if let Found::Record(_) = self.record(offset)? {
                return Ok(Some(offset));
            }
            self.patience = self.patience.saturating_sub(self.body.len() as u64);
            offset += 1;
        }
        Ok(None)
    }
}
