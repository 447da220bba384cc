use matchlock_core::Tick;
use matchlock_replay::{Header, Replay, ReplayError, Writer};
use matchlock_wire::Shape;

use crate::files::all_samples;
use crate::{MATCH, open};

fn refusal(bytes: &[u8]) -> String {
    Replay::from_bytes(bytes.to_vec()).err().expect("it was opened").to_string()
}

/// The offsets of the records of one kind.
fn records(kind: u8) -> Vec<usize> {
    let length = |at: usize| u32::from_le_bytes(MATCH.1[at + 4..at + 8].try_into().unwrap()) as usize;
    let offsets = std::iter::successors(Some(10), |&at| {
        Some(at + 12 + length(at)).filter(|&next| next < MATCH.1.len())
    });
    offsets.filter(|&at| MATCH.1[at + 3] == kind).collect()
}

/// How many ticks can be read. Each must be right.
fn sound_ticks(replay: &mut Replay, whole: &[matchlock_replay::Sample]) -> usize {
    let is_sound = |expected: &&matchlock_replay::Sample| match replay.sample(expected.tick) {
        Ok(sample) if sample == *expected => true,
        Err(ReplayError::NoTick { .. }) => false,
        other => panic!("{other:?}"),
    };
    whole.iter().filter(is_sound).count()
}

#[test]
fn file_cut_at_any_byte_plays_its_whole_chunks_and_says_so() {
    let (whole, chunks) = (all_samples(&mut open()), records(b'C'));
    let header_end = chunks[0].min(records(b'M')[0]);
    for length in 1..MATCH.1.len() {
        let Ok(mut replay) = Replay::from_bytes(MATCH.1[..length].to_vec()) else {
            assert!(length < header_end && refusal(&MATCH.1[..length]) == "the replay's header is cut short");
            continue;
        };
        let held = replay.ticks().map_or(0, |ticks| ticks.end().since(*ticks.start()) as usize + 1);
        let begun = chunks.iter().filter(|&&at| at < length).count();
        assert!(held >= (begun.saturating_sub(1) * 120) && !replay.is_closed(), "cut at {length}");
        if length % 97 == 0 {
            assert_eq!((sound_ticks(&mut replay, &whole), replay.check().unwrap().len()), (held, 1));
        }
    }
}

#[test]
fn damaged_byte_costs_at_most_its_chunk_with_or_without_the_index() {
    let (whole, mut random) = (all_samples(&mut open()), fastrand::Rng::with_seed(1));
    for round in 0..200 {
        let mut bytes = MATCH.1.clone();
        bytes.truncate(bytes.len() - round % 2);
        let place = random.usize(records(b'C')[0]..bytes.len());
        bytes[place] ^= random.u8(1..);
        let mut replay = Replay::from_bytes(bytes).unwrap();
        assert!(sound_ticks(&mut replay, &whole) >= whole.len() - 120, "byte {place}");
        assert!(replay.check().unwrap().iter().any(|damage| damage.offset <= place as u64), "byte {place}");
    }
}

#[test]
fn chunk_of_nonsense_with_a_right_checksum_is_damage_too() {
    let (mut random, at) = (fastrand::Rng::with_seed(2), records(b'C')[1]);
    let end = at + 12 + u32::from_le_bytes(MATCH.1[at + 4..at + 8].try_into().unwrap()) as usize;
    let mut refused = 0;
    for _ in 0..300 {
        let mut bytes = MATCH.1.clone();
        let from = random.usize(at + 22..end - 50);
        let fill = random.choice([None, Some(0), Some(255)]).unwrap();
        bytes[from..end].fill_with(|| fill.unwrap_or_else(|| random.u8(..)));
        let checksum = crc32fast::hash(&[&bytes[at + 3..at + 8], &bytes[at + 12..end]].concat());
        bytes[at + 8..at + 12].copy_from_slice(&checksum.to_le_bytes());
        let mut replay = Replay::from_bytes(bytes).unwrap();
        refused += u32::from(replay.json(Tick(389)).is_err());
        assert!(replay.sample(Tick(390)).is_ok());
    }
    assert!(refused > 280, "{refused}");
}

#[test]
fn empty_foreign_newer_and_absurd_files_are_refused_by_name() {
    let changed = |at: usize, new: &[u8]| [&MATCH.1[..at], new, &MATCH.1[at + new.len()..]].concat();
    assert_eq!(refusal(b""), "the file is empty");
    assert_eq!(refusal(b"PK\x03\x04 a zip archive"), "this is not a Matchlock replay");
    assert!(refusal(&changed(8, &[2, 0])).starts_with("the replay is of format 2, and this version"));
    assert_eq!(
        refusal(&changed(14, &[255; 4])),
        "the replay's header claims an absurd size, 4294967295 bytes"
    );
    assert_eq!(refusal(&changed(40, b"??")), "the replay's header is damaged");

    let forged = |change: fn(&mut Header)| {
        let (replay, mut header) = (open(), open().header().clone());
        change(&mut header);
        refusal(&Writer::new(Vec::new(), &header, replay.plan().clone()).unwrap().close(None).unwrap())
    };
    assert!(forged(|header| header.tick_rate = 0).ends_with("claims 0 ticks a second"));
    assert!(forged(|header| header.roster.clear()).ends_with("claims 4 seats and a roster of 0"));
    let huge = |header: &mut Header| {
        header.shapes.input = Shape::Array { len: 1 << 40, item: Shape::Segment.into() }
    };
    assert!(forged(huge).contains("absurd in size"));
}
