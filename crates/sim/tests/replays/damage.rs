use matchlock_core::Tick;
use matchlock_replay::{Header, Replay, ReplayError, Writer};
use matchlock_wire::Shape;

use crate::files::all_samples;
use crate::{MATCH, open};

fn refusal(bytes: &[u8]) -> String {
    Replay::from_bytes(bytes.to_vec()).err().expect("it was opened").to_string()
}

/// Of the record at this offset.
fn end_of(at: usize) -> usize {
    at + 12 + u32::from_le_bytes(MATCH.1[at + 4..at + 8].try_into().unwrap()) as usize
}

/// The file with one record's body changed, under a right checksum.
fn with_body(at: usize, change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let (mut bytes, end) = (MATCH.1.clone(), end_of(at));
    change(&mut bytes[at + 12..end]);
    let checksum = crc32fast::hash(&[&bytes[at + 3..at + 8], &bytes[at + 12..end]].concat());
    bytes[at + 8..at + 12].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// The offsets of the records of one kind.
fn records(kind: u8) -> Vec<usize> {
    let offsets =
        std::iter::successors(Some(10), |&at| Some(end_of(at)).filter(|&next| next < MATCH.1.len()));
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
    let header_end = end_of(10);
    for length in 1..MATCH.1.len() {
        let Ok(mut replay) = Replay::from_bytes(MATCH.1[..length].to_vec()) else {
            assert!(length < header_end && refusal(&MATCH.1[..length]) == "the replay's header is cut short");
            continue;
        };
        let held = replay.ticks().map_or(0, |ticks| ticks.end().since(*ticks.start()) as usize + 1);
        let ended = chunks.iter().filter(|&&at| end_of(at) <= length).count();
        assert_eq!(held, whole.len().min(ended * 120), "cut at {length}");
        assert!(!replay.is_closed() && replay.check().unwrap().len() == 1, "cut at {length}");
        if length % 97 == 0 {
            assert_eq!(sound_ticks(&mut replay, &whole), held);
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
    let mut refused = 0;
    for _ in 0..300 {
        let bytes = with_body(at, |body| {
            let from = random.usize(10..body.len() - 50);
            let fill = random.choice([None, Some(0), Some(255)]).unwrap();
            body[from..].fill_with(|| fill.unwrap_or_else(|| random.u8(..)));
        });
        let mut replay = Replay::from_bytes(bytes).unwrap();
        refused += u32::from(replay.json(Tick(389)).is_err());
        assert!(replay.sample(Tick(390)).is_ok());
    }
    assert!(refused > 280, "{refused}");
}

#[test]
fn absurd_size_after_the_header_costs_only_its_own_record() {
    let (whole, chunk) = (all_samples(&mut open()), records(b'C')[1]);
    let mut huge_record = MATCH.1.clone();
    huge_record[chunk + 4..chunk + 8].fill(255);
    let ticks_and_events = [4..6, 6..10].map(|claim| with_body(chunk, |body| body[claim].fill(255)));
    for bytes in ticks_and_events.into_iter().chain([huge_record]) {
        let mut replay = Replay::from_bytes(bytes).unwrap();
        assert_eq!(sound_ticks(&mut replay, &whole), whole.len() - 120);
        assert_eq!(replay.check().unwrap()[0].offset, chunk as u64);
    }

    for kind in [b'I', b'E'] {
        let mut replay = Replay::from_bytes(with_body(records(kind)[0], |body| body[..4].fill(255))).unwrap();
        assert_eq!(sound_ticks(&mut replay, &whole), whole.len());
        assert_eq!((replay.marks(), replay.outcome()), (open().marks(), open().outcome()));
    }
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
    assert_eq!(
        refusal(&with_body(10, |body| body[..4].fill(255))),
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
    let wordy = |header: &mut Header| {
        let fields = vec![matchlock_wire::Field::new(&"x".repeat(600), Shape::Segment)];
        header.shapes.input = Shape::Struct { name: "Input".to_owned(), fields };
    };
    assert!(forged(wordy).ends_with("path is over 512 bytes"));
}

#[test]
fn terms_that_no_mode_gives_are_not_run() {
    let (replay, mut header) = (open(), open().header().clone());
    header.terms.teams[3].0 = 7;
    let bytes = Writer::new(Vec::new(), &header, replay.plan().clone()).unwrap().close(None).unwrap();
    let schema = matchlock_core::Schema::of::<crate::yard::Yard>().unwrap().into();
    let verdict =
        matchlock_room::verify::<crate::yard::Yard>(schema, &mut Replay::from_bytes(bytes).unwrap());
    assert!(matches!(verdict, Ok(matchlock_room::Verdict::Impossible(cause)) if cause.contains("seats")));
}
