use matchlock_core::{Frame, Seat, Tick};
use matchlock_replay::{Playback, Replay, Viewpoint};

use crate::yard::Yard;
use crate::{MATCH, open};

fn playback(replay: Replay) -> Playback {
    let schema = replay.plan().schema.clone();
    Playback::new(replay, schema)
}

#[test]
fn frame_depends_on_its_moment_alone() {
    let (mut forward, mut jumping, mut random) =
        (playback(open()), playback(open()), fastrand::Rng::with_seed(1));
    let times: Vec<_> = (0..1200).map(|step| 150.0 + f64::from(step) * 0.75).collect();
    let frames: Vec<Frame> =
        times.iter().map(|&time| forward.frame(time, Viewpoint::Onlooker).unwrap().clone()).collect();
    assert!(
        frames[600].events.len() > 50
            && frames[600].events.iter().all(|event| (0.0..8.0).contains(&event.age))
    );
    for index in (0..1200).rev().chain((0..300).map(|_| random.usize(..1200))) {
        assert_eq!(jumping.frame(times[index], Viewpoint::Onlooker).unwrap(), &frames[index]);
    }
}

#[test]
fn frame_does_not_depend_on_earlier_viewpoints_or_on_when_damage_was_found() {
    for seed in 0..4 {
        let (mut bytes, mut random) = (MATCH.1.clone(), fastrand::Rng::with_seed(seed));
        let damaged = random.usize(bytes.len() / 4..bytes.len() * 3 / 4);
        bytes[damaged] ^= 1;
        let open = || playback(Replay::from_bytes(bytes.clone()).unwrap());
        let mut roaming = open();
        for _ in 0..60 {
            let (time, seat, ghosts) = (140.0 + random.f64() * 920.0, Seat(random.u8(..4)), random.bool());
            let viewpoint = [Viewpoint::Onlooker, Viewpoint::Seat { seat, ghosts }][random.usize(..2)];
            assert_eq!(roaming.frame(time, viewpoint).unwrap(), open().frame(time, viewpoint).unwrap());
        }
    }
}

#[test]
fn movement_is_smooth_between_ticks_and_across_chunks() {
    let (mut playback, mut replay) = (playback(open()), open());
    for tick in [268, 269, 270] {
        let [from, to] = [tick, tick + 1]
            .map(|tick| replay.world::<Yard>(Tick(tick)).unwrap().walker(0).unwrap().position.x);
        let drawn = playback.frame(f64::from(tick) + 0.1, Viewpoint::Onlooker).unwrap().tables[1].row(0)[2];
        assert!(from != to && (drawn - f64::from(from + (to - from) * 0.1)).abs() < 1e-5);
    }
}

#[test]
fn players_view_hides_what_they_could_not_see_or_shows_it_as_ghosts() {
    let (mut playback, mut hidden) = (playback(open()), 0);
    for time in (200..1000).step_by(10).map(f64::from) {
        let mut frame = |viewpoint| playback.frame(time, viewpoint).unwrap().clone();
        let all = frame(Viewpoint::Onlooker);
        let [own, haunted] = [false, true].map(|ghosts| frame(Viewpoint::Seat { seat: Seat(0), ghosts }));
        let is_ghost = |id: &u32| haunted.ghosts.contains(&(1, *id));

        assert_eq!(haunted.tables, all.tables);
        assert!(all.tables[1].ids().iter().filter(|id| !is_ghost(id)).eq(own.tables[1].ids()));
        assert!(!is_ghost(&1) && !is_ghost(&3) && own.events.len() < all.events.len());
        hidden += usize::from(is_ghost(&2));
    }
    assert!((1..80).contains(&hidden), "{hidden}");
}

#[test]
fn picture_stands_through_a_gap_and_outside_the_file() {
    let mut bytes = MATCH.1.clone();
    let middle = bytes.len() / 2;
    bytes[middle..middle + 300].fill(0);
    let mut playback = playback(Replay::from_bytes(bytes).unwrap());
    let mut shown = |time| playback.frame(time, Viewpoint::Onlooker).unwrap().tick;
    assert_eq!([-5.0, f64::NAN, 1e300].map(&mut shown), [150.0, 150.0, 1050.0]);
    let frozen = (150..1050).map(|tick| f64::from(tick) + 0.5).filter(|&time| shown(time) != time).count();
    assert!([121, 241].contains(&frozen), "{frozen}");
}

#[test]
fn a_seats_view_has_only_the_fields_that_it_was_sent() {
    let mut playback = playback(open());
    let columns = playback.replay.plan().schema.tables[1].layout.columns.clone();
    let mut private = |ghosts, walker| {
        let frame = playback.frame(151.0, Viewpoint::Seat { seat: Seat(0), ghosts }).unwrap();
        let row = &frame.tables[1].get(walker).unwrap()[1..];
        ["signal", "secret"].map(|path| row[columns.iter().position(|column| column.path == path).unwrap()])
    };
    assert_eq!([1, 3, 2].map(|walker| private(false, walker)), [[7.0, 9.0], [7.0, 0.0], [0.0, 0.0]]);
    assert_eq!(private(true, 2), [7.0, 9.0]);
}
