//! A netcode datagram other than a request.
//!
//! ```text
//! length of the sequence number: 4 bits | kind: 4 bits | sequence number: 0 to 8 bytes | body | tag: 16 bytes
//! ```

use std::ops::Range;

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

use super::{PROTOCOL_ID, STANDARD};
use crate::socket::MAX_DATAGRAM;

pub(super) const TAG_BYTES: usize = 16;

/// The longest body that fits a datagram under any sequence number.
pub(super) const MAX_BODY: usize = MAX_DATAGRAM - 1 - 8 - TAG_BYTES;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Denied = 1,
    Challenge = 2,
    Response = 3,
    KeepAlive = 4,
    Payload = 5,
    Disconnect = 6,
}

/// The part that is not encrypted.
pub(super) struct Header {
    pub kind: Kind,
    pub sequence: u64,
    /// Where the body lies in the datagram.
    pub body: Range<usize>,
}

impl Header {
    #[inline]
    pub fn parse(datagram: &[u8]) -> Option<Self> {
        use Kind::*;
        let (&prefix, rest) = datagram.split_first()?;
        let kinds = [Denied, Challenge, Response, KeepAlive, Payload, Disconnect];
        let kind = *kinds.get(usize::from(prefix & 0xf).checked_sub(1)?)?;
        let width = usize::from(prefix >> 4);
        if width > 8 || rest.len() < width + TAG_BYTES {
            return None;
        }
        let sequence = rest[..width].iter().rev().fold(0, |sequence, &byte| sequence << 8 | u64::from(byte));
        Some(Self { kind, sequence, body: 1 + width..datagram.len() - TAG_BYTES })
    }
}

/// The key for one direction of one link. No sequence number may be sealed with it twice.
pub(super) struct Cipher([u8; 32]);

impl Cipher {
    pub fn new(key: &[u8; 32]) -> Self {
        Self(*key)
    }

    /// It is made for each use. That is only a copy, while one that was kept would take over 500 bytes of the cache.
    #[inline]
    fn key(&self) -> LessSafeKey {
        LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &self.0).expect("a key has 32 bytes"))
    }

    /// Writes a whole datagram to `out`, and returns its length.
    #[inline]
    pub fn write(&self, kind: Kind, sequence: u64, body: &[u8], out: &mut [u8]) -> usize {
        let width = (sequence | 1).ilog2() as usize / 8 + 1;
        let prefix = (width as u8) << 4 | kind as u8;
        out[0] = prefix;
        out[1..9].copy_from_slice(&sequence.to_le_bytes());
        let sealed = &mut out[1 + width..][..body.len() + TAG_BYTES];
        sealed[..body.len()].copy_from_slice(body);
        self.seal(sequence, &associated(prefix), sealed);
        1 + width + sealed.len()
    }

    /// Decrypts a datagram's body in place, and says whether it is genuine.
    #[inline]
    pub fn read(&self, header: &Header, datagram: &mut [u8]) -> bool {
        self.open(header.sequence, &associated(datagram[0]), &mut datagram[header.body.start..])
    }

    /// Encrypts all but the end of `bytes`, and puts the tag there.
    #[inline]
    pub fn seal(&self, sequence: u64, associated: &[u8], bytes: &mut [u8]) {
        let (body, end) = bytes.split_at_mut(bytes.len() - TAG_BYTES);
        let tag = self.key().seal_in_place_separate_tag(nonce(sequence), Aad::from(associated), body);
        end.copy_from_slice(tag.expect("a datagram is far below the cipher's limit").as_ref());
    }

    #[inline]
    pub fn open(&self, sequence: u64, associated: &[u8], bytes: &mut [u8]) -> bool {
        self.key().open_in_place(nonce(sequence), Aad::from(associated), bytes).is_ok()
    }
}

#[inline]
fn nonce(sequence: u64) -> Nonce {
    let mut nonce = [0; 12];
    nonce[4..].copy_from_slice(&sequence.to_le_bytes());
    Nonce::assume_unique_for_key(nonce)
}

#[inline]
fn associated(prefix: u8) -> [u8; 22] {
    let mut bytes = [prefix; 22];
    bytes[..13].copy_from_slice(STANDARD);
    bytes[13..21].copy_from_slice(&PROTOCOL_ID.to_le_bytes());
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cipher: &Cipher, datagram: &mut [u8]) -> Option<(u64, Vec<u8>)> {
        let header = Header::parse(datagram)?;
        cipher.read(&header, datagram).then(|| (header.sequence, datagram[header.body].to_vec()))
    }

    #[test]
    fn a_datagram_reads_back_unless_it_is_changed_or_cut() {
        let cipher = Cipher::new(&[3; 32]);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let sequence = random.u64(..) >> random.u32(..64);
            let body: Vec<u8> = (0..random.usize(..40)).map(|_| random.u8(..)).collect();
            let mut datagram = vec![0; 100];
            let length = cipher.write(Kind::Payload, sequence, &body, &mut datagram);
            datagram.truncate(length);
            assert_eq!(read(&cipher, &mut datagram.clone()), Some((sequence, body)));
            assert_eq!(read(&cipher, &mut datagram.clone()[..random.usize(..length)]), None);
            datagram[random.usize(..length)] ^= random.u8(1..);
            assert_eq!(read(&cipher, &mut datagram), None);
        }
    }
}
