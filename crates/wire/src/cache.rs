//! Asks for memory ahead of its use.
//!
//! A host ticks many rooms in turn, so each tick finds its room gone from the cache. A line that is fetched when the
//! code reaches it holds everything up for over 100 ns. Lines that are asked for together arrive together.

const LINE: usize = 64;

/// Beyond this, what arrives would push out what is still needed.
const MOST_BYTES: usize = 16 << 10;

/// Starts to bring a value or a slice into the cache, but nothing that it points to. It has no other effect.
#[inline]
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let Some(last) = size_of_val(value).min(MOST_BYTES).checked_sub(1) else { return };
    let mut offset = 0;
    while offset < last {
        line(start.wrapping_add(offset));
        offset += LINE;
    }
    line(start.wrapping_add(last));
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the standard library has no stable hint for the cache")]
#[inline]
fn line(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has this instruction, and it faults on no address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline]
fn line(_: *const u8) {}
