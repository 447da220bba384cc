//! What one sender may cost a server between two upkeeps, which are a second apart.

use std::hash::{BuildHasher, RandomState};

use super::replay::ReplayWindow;
use crate::socket::Source;

/// Decryptions that came to nothing. The first showing of a good token is none, so a crowd can join from one address.
pub(super) const FAILURES: u16 = 256;

/// Dropped datagrams from one source, after which the system is asked to drop the rest.
pub(super) const JUNK: u16 = 4096;

/// Genuine datagrams on one link: twice what its room would take.
pub(super) const LINK_DATAGRAMS: u16 = 2048;

/// How far a link's numbers may jump once its failures are used up.
const LONGEST_JUMP: u64 = 64;

const ACCOUNTS: usize = 4096;

/// The budgets of addresses that have no link, in fixed memory. Sources that hash alike share one, until the next renewal.
pub(super) struct Strangers {
    accounts: Box<[Account]>,
    hasher: RandomState,
}

#[derive(Default, Clone, Copy)]
pub(super) struct Account {
    failures: u16,
    junk: u16,
}

impl Strangers {
    pub fn new() -> Self {
        Self { accounts: vec![Account::default(); ACCOUNTS].into(), hasher: RandomState::new() }
    }

    pub fn account(&mut self, source: Source) -> &mut Account {
        &mut self.accounts[self.hasher.hash_one(source) as usize % ACCOUNTS]
    }

    pub fn renew(&mut self) {
        self.accounts.fill(Account::default());
        self.hasher = RandomState::new();
    }
}

impl Account {
    pub fn may_decrypt(&self) -> bool {
        self.failures < FAILURES
    }

    pub fn note_failure(&mut self) {
        self.failures = self.failures.saturating_add(1);
    }

    /// Returns whether this is the datagram that makes it a flood.
    pub fn note_junk(&mut self) -> bool {
        self.junk = self.junk.saturating_add(1);
        self.junk == JUNK
    }
}

#[derive(Default)]
pub(super) struct LinkBudget {
    genuine: u16,
    failures: u16,
}

impl LinkBudget {
    /// Anyone can put a client's address on junk, so failures do not shut a link. They only narrow it to the numbers
    /// that its client would send next.
    #[inline]
    pub fn may_decrypt(&self, sequence: u64, seen: &ReplayWindow) -> bool {
        let is_expected = || !seen.has_seen(sequence) && seen.jump_to(sequence) <= LONGEST_JUMP;
        self.genuine < LINK_DATAGRAMS && (self.failures < FAILURES || is_expected())
    }

    #[inline]
    pub fn note_genuine(&mut self) {
        self.genuine += 1;
    }

    pub fn note_failure(&mut self) {
        self.failures = self.failures.saturating_add(1);
    }
}
