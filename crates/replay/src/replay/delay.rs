//! The part of a growing file that a spectator may have.

use matchlock_core::Tick;

use super::Replay;
use crate::ReplayError;
use crate::file::{self, Found, RECORD_HEAD, kind};

/// The start of a file, which is a replay in itself.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prefix {
    pub bytes: u64,
    pub last_tick: Option<Tick>,
    /// The offset of the secret's record, and what stands in for it.
    blank: (u64, Vec<u8>),
}

impl Replay {
    /// The whole records that tell of nothing in the file's last so many ticks.
    #[doc(hidden)]
    pub fn delayed(&mut self, ticks: u32) -> Result<Prefix, ReplayError> {
        let blank = (self.body_start, file::record(kind::SECRET, &0_u64.to_le_bytes()));
        let mut prefix = Prefix { bytes: blank.0 + blank.1.len() as u64, last_tick: None, blank };
        let chunks = &self.contents.chunks;
        let end = chunks.last().map_or(Tick(0), |last| last.end());
        if let Some(chunk) = chunks.iter().rfind(|chunk| end.since(chunk.end()) >= ticks)
            && let Found::Record(kind::CHUNK) = self.source.record(chunk.2)?
        {
            prefix.bytes = chunk.2 + (RECORD_HEAD + self.source.body.len()) as u64;
            prefix.last_tick = Some(chunk.end() - 1);
        }
        Ok(prefix)
    }
}

impl Prefix {
    /// Blanks the secret in bytes that were read from the file at `offset`.
    pub fn conceal(&self, offset: u64, bytes: &mut [u8]) {
        let (start, blank) = &self.blank;
        for (place, &stand_in) in (*start..).zip(blank) {
            if let Some(byte) = place.checked_sub(offset).and_then(|index| bytes.get_mut(index as usize)) {
                *byte = stand_in;
            }
        }
    }
}
