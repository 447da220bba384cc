//! Self-signed certificates that take turns. A browser trusts one by its hash, if it lasts at most 14 days.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use rcgen::{CertificateParams, KeyPair, PKCS_ECDSA_P256_SHA256};
use ring::digest::{SHA256, digest};
use rustls::crypto::ring::sign::any_ecdsa_type;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Days longer than any match, since a match's tickets name the certificates of the moment at which it opened.
pub const TURN: Duration = DAY.saturating_mul(4);

/// A certificate is valid for this long before and after its turn, for players whose clock is wrong.
const MARGIN: Duration = DAY.saturating_mul(4);

#[derive(Debug)]
pub struct Certificates(Mutex<Turns>);

#[derive(Debug)]
struct Turns {
    length: Duration,
    /// By the wall clock, which a certificate's dates follow, and which runs on while a machine sleeps.
    began: SystemTime,
    current: Arc<CertifiedKey>,
    next: Arc<CertifiedKey>,
}

impl Certificates {
    pub fn new(turn: Duration) -> Self {
        Self(Mutex::new(Turns::new(turn.min(TURN), SystemTime::now())))
    }

    /// One of these is shown for at least a whole turn to come.
    pub fn hashes(&self) -> Vec<String> {
        self.at(SystemTime::now()).hashes()
    }

    fn at(&self, now: SystemTime) -> MutexGuard<'_, Turns> {
        let mut turns = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        turns.advance(now);
        turns
    }
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        Some(self.at(SystemTime::now()).current.clone())
    }
}

impl Turns {
    fn new(length: Duration, began: SystemTime) -> Self {
        Self { length, began, current: issue(began), next: issue(began + length) }
    }

    fn advance(&mut self, now: SystemTime) {
        if now >= self.began + 2 * self.length || now + MARGIN < self.began {
            *self = Self::new(self.length, now);
        } else if now >= self.began + self.length {
            self.began += self.length;
            self.current = std::mem::replace(&mut self.next, issue(self.began + self.length));
        }
    }

    fn hashes(&self) -> Vec<String> {
        let hash = |key: &CertifiedKey| {
            digest(&SHA256, &key.cert[0]).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
        };
        vec![hash(&self.current), hash(&self.next)]
    }
}

/// A certificate for the turn that begins then, on P-256 as browsers demand.
fn issue(begins: SystemTime) -> Arc<CertifiedKey> {
    let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256).expect("the system gives random numbers");
    // Chromium refuses a certificate that has no name, though it never compares the name.
    let mut terms = CertificateParams::new(["localhost".to_owned()]).expect("the name is valid");
    (terms.not_before, terms.not_after) = ((begins - MARGIN).into(), (begins + TURN + MARGIN).into());
    let certificate = terms.self_signed(&key).expect("the terms are valid");
    let signer = any_ecdsa_type(&key.into()).expect("the key is on P-256");
    Arc::new(CertifiedKey::new(vec![certificate.into()], signer))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shows_a_valid_certificate(turns: &Turns, now: SystemTime) -> bool {
        let (_, certificate) = x509_parser::parse_x509_certificate(&turns.current.cert[0]).unwrap();
        let dates = certificate.validity();
        let [from, to] = [dates.not_before, dates.not_after].map(|it| SystemTime::from(it.to_datetime()));
        (from..to).contains(&now) && to < from + 14 * DAY
    }

    #[test]
    fn hashes_outlast_the_longest_match_whenever_it_opens() {
        let (mut now, mut random) = (SystemTime::now(), fastrand::Rng::with_seed(1));
        let mut turns = Turns::new(TURN, now);
        for _ in 0..200 {
            now += Duration::from_secs(random.u64(..20 * DAY.as_secs()));
            turns.advance(now);
            let named = turns.hashes();
            now += DAY;
            turns.advance(now);
            assert!(named.contains(&turns.hashes()[0]));
            assert!(shows_a_valid_certificate(&turns, now));
        }
    }

    #[test]
    fn a_clock_that_is_set_back_gets_a_valid_certificate() {
        let (mut turns, then) = (Turns::new(TURN, SystemTime::now()), SystemTime::now() - 30 * DAY);
        turns.advance(then);
        assert!(shows_a_valid_certificate(&turns, then));
    }
}
