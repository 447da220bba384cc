//! Which plots have food on them. The plots are content, so this takes a bit for each.

use matchlock::Replicate;

use crate::content::CELLS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate)]
pub struct Food {
    /// Cell 0 is the lowest bit of the first.
    #[replicate(noisy)]
    grown: [u32; CELLS / 32],
}

impl Food {
    pub const NONE: Self = Self { grown: [0; _] };

    #[inline]
    pub fn has(&self, cell: usize) -> bool {
        self.grown[cell / 32] >> (cell % 32) & 1 == 1
    }

    pub fn grow(&mut self, cell: usize) {
        self.grown[cell / 32] |= 1 << (cell % 32);
    }

    pub(crate) fn take(&mut self, cell: usize) {
        self.grown[cell / 32] &= !(1 << (cell % 32));
    }
}
