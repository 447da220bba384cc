use std::io::{Read, Seek, SeekFrom};
use std::marker::PhantomData;
use std::time::Duration;

use matchlock_sim::{Cheat, Simulation};
use serde::de::DeserializeOwned;

use super::*;
use crate::{Authority, Mode, Moment, Setup, Step};

/// A game in which nothing happens, with any content.
struct Still<C>(PhantomData<C>);

impl<C: Serialize + DeserializeOwned + Send + Sync + 'static> Game for Still<C> {
    const NAME: &'static str = "still";

    type Content = C;
    type World = ();
    type Input = ();
    type Event = ();

    fn modes(_: &C) -> Vec<Mode> {
        vec![Mode::new("alone", [1]).with_time_limit(Duration::from_secs(10))]
    }

    fn start(_: &Setup<Self>) {}

    fn step((): &mut (), _: &mut Step<Self>) {}

    fn outcome((): &(), _: &Moment<Self>) -> Option<Outcome> {
        None
    }
}

#[derive(Serialize, Deserialize)]
struct Older {
    pace: u8,
}

fn file() -> Vec<u8> {
    Simulation::<Still<Older>>::new(Arc::new(Older { pace: 7 })).record().unwrap().1
}

fn opened<G: Game>(bytes: &[u8]) -> Result<(Viewer<G>, Reply), String> {
    let mut viewer = Viewer::start()?;
    viewer.answer(Call::Append(bytes.to_vec().into()))?;
    let reply = viewer.answer(Call::Open)?;
    Ok((viewer, reply))
}

fn content_under<G: Game>() -> (serde_json::Value, bool) {
    let (_, Reply::Opened { content, content_fits, .. }) = opened::<G>(&file()).unwrap() else { panic!() };
    (rmp_serde::from_slice(&content).unwrap(), content_fits)
}

#[test]
fn content_takes_the_present_names_if_it_can_and_is_otherwise_left_as_stored() {
    #[derive(Serialize, Deserialize)]
    struct Renamed {
        #[serde(alias = "pace")]
        speed: u8,
    }
    #[derive(Serialize, Deserialize)]
    struct Grown {
        pace: u8,
        reach: u8,
    }
    assert_eq!(content_under::<Still<Renamed>>(), (serde_json::json!({ "speed": 7 }), true));
    assert_eq!(content_under::<Still<Grown>>(), (serde_json::json!({ "pace": 7 }), false));
}

#[test]
fn a_file_that_arrives_a_byte_at_a_time_grows_to_its_whole_length_with_no_damage() {
    let file = file();
    let (start, (mut viewer, _)) =
        (0..).find_map(|cut| Some((cut, opened::<Still<Older>>(&file[..cut]).ok()?))).unwrap();
    let mut spans = Vec::new();
    for (offset, &byte) in file.iter().enumerate().skip(start) {
        viewer.answer(Call::Append(vec![byte].into())).unwrap();
        let survey = viewer.answer(Call::Survey { growing: offset + 1 < file.len() });
        let Ok(Reply::Survey { ticks, damage, .. }) = survey else { panic!("{survey:?}") };
        assert_eq!(damage, []);
        spans.push(ticks.map(|(first, last)| first..=last));
    }
    spans.dedup();
    assert_eq!(spans.len(), 4, "nothing, and then three chunks");
    assert_eq!(spans[3], Replay::from_bytes(file).unwrap().ticks());
}

#[test]
fn any_time_and_seat_give_a_frame() {
    let (mut viewer, _) = opened::<Still<Older>>(&file()).unwrap();
    for time in [f64::NAN, -1.0, 0.0, 100.5, 1e300] {
        let frame = viewer.answer(Call::Frame { time, seat: Some(Seat(255)), ghosts: true });
        assert!(matches!(frame, Ok(Reply::Frame { .. })), "{time}: {frame:?}");
    }
}

#[test]
fn a_tape_reads_back_from_anywhere_what_was_appended_in_any_pieces() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut tape, mut whole) = (Tape::default(), Vec::new());
    for size in [0, 1, 65_535, 65_536, 0, 200_000, 17] {
        let piece: Vec<_> = (0..size).map(|_| random.u8(..)).collect();
        tape.append(&piece);
        whole.extend(piece);
        assert_eq!(tape.seek(SeekFrom::End(0)).unwrap(), whole.len() as u64);

        let (start, mut rest) = (random.usize(..=whole.len()), Vec::new());
        tape.seek(SeekFrom::Start(start as u64)).unwrap();
        tape.read_to_end(&mut rest).unwrap();
        assert!(rest == whole[start..]);
    }
}

#[test]
fn a_flag_reaches_the_timeline_as_what_no_bookmark_can_be() {
    let simulation = Simulation::<Still<()>>::new(Arc::new(())).authority(Authority::Lockstep);
    let cheating = simulation.time_limit(Duration::from_secs(25)).cheat(Cheat::Withhold, 1);
    let (mut viewer, _) = opened::<Still<()>>(&cheating.record().unwrap().1).unwrap();
    let Ok(Reply::Survey { marks, .. }) = viewer.answer(Call::Survey { growing: false }) else { panic!() };
    let [Mark { kind: MarkKind::Highlight(flag), .. }] = &marks[..] else { panic!("{marks:?}") };
    assert_eq!(flag.name, "flag (it played for 20 seconds without the checksums of them)");
    assert_eq!(flag.victim, Some(Seat(0)));
}
