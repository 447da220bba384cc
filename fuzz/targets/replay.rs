//! A replay file: opening, checking, seeking, drawing, the heatmap, and running its inputs again.
//!
//! Each piece is a record with its kind as the tag. It is packed and given its checksum here, so that a change gets past
//! both. The bytes of a piece with the tag zero go into the file as they are.

#![no_main]

use std::hint::black_box;
use std::sync::Arc;

use brawl::Brawl;
use libfuzzer_sys::fuzz_target;
use matchlock_core::{Game, Schema, Seat, Tick};
use matchlock_fuzz::arena::ARENAS;
use matchlock_fuzz::pieces;
use matchlock_fuzz::seeds::sow;
use matchlock_fuzz::transcript::Transcript;
use matchlock_replay::heat::{Focus, Survey};
use matchlock_replay::{Playback, Replay, Viewpoint};
use mechs::Mechs;

const RAW: u8 = 0;
const SIGNATURE_BYTES: usize = 10;
const SYNC: &[u8] = b"\xe5ML";

/// The header, a mark, the result and the index.
const PACKED_KINDS: &[u8] = b"HMRI";

fuzz_target!(init: sow("replay", seeds()), |input: &[u8]| {
    if let Ok(replay) = Replay::from_bytes(assemble(input)) {
        read(replay);
    }
});

fn read(mut replay: Replay) {
    black_box((replay.check().ok(), replay.players(), replay.outcome()));
    black_box((replay.delayed(30).ok(), replay.next_sound(Tick(0)).ok(), replay.refresh().ok()));
    let (first, last) = replay.ticks().map_or((Tick(0), Tick(0)), |ticks| ticks.into_inner());
    let middle = first + last.since(first) / 2;
    black_box((replay.json(last).ok(), Survey::of(&mut replay, Focus::default()).ok()));
    let schema = match replay.game() {
        Mechs::NAME => read_as::<Mechs>(&mut replay, middle),
        Brawl::NAME => read_as::<Brawl>(&mut replay, middle),
        _ => replay.plan().schema.clone(),
    };
    let mut playback = Playback::new(replay, schema);
    let [plain, ghostly] = [false, true].map(|ghosts| Viewpoint::Seat { seat: Seat(0), ghosts });
    for (tick, viewpoint) in [(last, Viewpoint::Onlooker), (first, plain), (middle, ghostly)] {
        black_box(playback.frame(f64::from(tick.0) + 0.5, viewpoint).ok());
    }
}

/// Gives the game's present schema.
fn read_as<G: Game>(replay: &mut Replay, tick: Tick) -> Arc<Schema> {
    let schema = Arc::new(Schema::of::<G>().expect("the game's types are sound"));
    black_box((replay.world::<G>(tick).ok(), replay.events::<G>(tick).ok(), replay.inputs::<G>(tick).ok()));
    black_box(matchlock_room::verify::<G>(schema.clone(), replay).ok());
    schema
}

fn assemble(input: &[u8]) -> Vec<u8> {
    let parts = pieces::split(input).map(|(kind, body)| match kind {
        RAW => body.to_vec(),
        _ if PACKED_KINDS.contains(&kind) => record(kind, &lz4_flex::compress_prepend_size(body)),
        _ => record(kind, body),
    });
    parts.collect::<Vec<_>>().concat()
}

fn record(kind: u8, body: &[u8]) -> Vec<u8> {
    let head = [&[kind], &(body.len() as u32).to_le_bytes()[..]].concat();
    let checksum = crc32fast::hash(&[&head, body].concat());
    [SYNC, &head, &checksum.to_le_bytes(), body].concat()
}

fn take_apart(file: &[u8]) -> Vec<u8> {
    let (signature, mut rest) = file.split_at(SIGNATURE_BYTES);
    let mut parts = vec![(RAW, signature.to_vec())];
    while let Some((&[_, _, _, kind, a, b, c, d, _, _, _, _], after)) = rest.split_first_chunk() {
        let (body, next) = after.split_at(u32::from_le_bytes([a, b, c, d]) as usize);
        let unpacked = PACKED_KINDS.contains(&kind).then(|| lz4_flex::decompress_size_prepended(body));
        parts.push((kind, unpacked.map_or(body.to_vec(), |body| body.expect("a real record unpacks"))));
        rest = next;
    }
    let input = pieces::join(parts);
    assert!(assemble(&input) == file, "a seed does not give the file that it was made from");
    input
}

/// Only a file with the game's content can be run again. In one without, more changes fall on the rest.
fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let files = ARENAS.iter().flat_map(|arena| {
        let Transcript { replay, seen, .. } = Transcript::of(&**arena, &[]);
        [replay, seen, Transcript::of(&**arena, arena.packed_content()).replay]
    });
    files.map(|file| take_apart(&file))
}
