use fastrand::Rng;
use matchlock_wire::{BitReader, BitWriter};

/// Of every size, and often at an edge.
fn number(random: &mut Rng) -> u32 {
    let any = random.u32(..) >> random.u32(..32);
    [any, any, any, 0, u32::MAX, 1 << 31][random.usize(..6)]
}

#[test]
fn every_code_reads_back_what_was_written() {
    for seed in 0..500 {
        let mut random = Rng::with_seed(seed);
        let items: Vec<_> =
            (0..40).map(|_| (random.u8(..6), number(&mut random), random.u32(..=16))).collect();
        let mut out = BitWriter::default();
        for &(code, value, order) in &items {
            match code {
                0 => out.bits(value >> order, 32 - order),
                1 => out.small(value, order),
                2 => out.small_signed(value as i32, order),
                3 => out.large(value),
                4 => out.near(value as i32, order),
                _ => out.large_signed(value as i32),
            }
        }
        let mut input = BitReader::new(out.finish());
        for &(code, value, order) in &items {
            match code {
                0 => assert_eq!(input.bits(32 - order), Ok(value >> order)),
                1 => assert_eq!(input.small(order), Ok(value)),
                2 => assert_eq!(input.small_signed(order), Ok(value as i32)),
                3 => assert_eq!(input.large(), Ok(value)),
                4 => assert_eq!(input.near(order), Ok(value as i32)),
                _ => assert_eq!(input.large_signed(), Ok(value as i32)),
            }
        }
        assert_eq!(input.finish(), Ok(()));
    }
}

#[test]
fn appended_bits_keep_their_order_at_any_offset() {
    let bytes = [0x1f, 0xe2, 0x3d, 0xc4, 0x5b, 0xa6, 0x79, 0x88, 0x97];
    for (offset, count) in (0..32).flat_map(|offset| (0..=72).map(move |count| (offset, count))) {
        let mut out = BitWriter::default();
        out.bits(0, offset);
        out.append(&bytes, count);
        let (mut input, mut original) = (BitReader::new(out.finish()), BitReader::new(&bytes));
        input.bits(offset).unwrap();
        assert!((0..count).all(|_| input.flag() == original.flag()));
        assert_eq!(input.finish(), Ok(()));
    }
}

#[test]
fn bits_that_are_taken_back_leave_no_trace() {
    for kept in 0..=32 {
        let [mut out, mut plain] = [(); 2].map(|()| BitWriter::default());
        [&mut out, &mut plain].into_iter().for_each(|writer| writer.bits(0x9d3c_5a71, kept));
        (0..40).for_each(|_| out.bits(u32::MAX, 32));
        out.truncate(kept as usize);
        assert_eq!(out.finish(), plain.finish());
    }
}

#[test]
fn reading_any_bytes_ends_in_an_error() {
    let mut random = Rng::with_seed(1);
    for _ in 0..2000 {
        let bytes: Vec<u8> = (0..random.usize(..24)).map(|_| number(&mut random) as u8).collect();
        let mut input = BitReader::new(&bytes);
        let mut read = || match random.u8(..3) {
            0 => input.small(random.u32(..8)),
            1 => input.near(random.u32(..8)).map(i32::cast_unsigned),
            _ => input.large(),
        };
        assert!((0..=bytes.len() * 8).any(|_| read().is_err()));
    }
}
