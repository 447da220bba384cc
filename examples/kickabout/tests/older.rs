//! `older.replay` was recorded from an earlier Kickabout, and the values here are those of that game's own types.
//! Recording it again would defeat the test.
//!
//! | Then | Now |
//! |---|---|
//! | `runners` | `players`, by an alias |
//! | `goals`, `ball`, `runners`; `velocity`, `position`; `position`, `seat` | each in the other order |
//! | `wind`, a runner's `touches`, an input's `sprint` | removed |
//! | | the ball's `kick_offs` is added |
//! | positions to 0.125 m, inputs to 0.25, goals in `u16` | 0.01 m, 0.05, `u8` |
//! | a harder kick, a longer reach, and two goals win | three win |

use kickabout::Kickabout;
use matchlock::math::vec2;
use matchlock::replay::{MarkKind, Replay};
use matchlock::{Schema, Seat, Team, Tick};
use matchlock_replay::{Playback, Viewpoint};

fn open() -> Replay {
    Replay::from_bytes(include_bytes!("older.replay").to_vec()).unwrap()
}

#[test]
fn the_file_is_sound_and_of_another_schema() {
    let mut replay = open();
    assert!(replay.check().unwrap().is_empty());
    let stored = replay.json(Tick(300)).unwrap();
    assert!(stored["world"]["wind"] == 1.5 && stored["world"]["runners"][1]["touches"] == 5, "{stored}");
    assert!(stored["world"]["players"].is_null() && stored["world"]["ball"]["kick_offs"].is_null());
}

#[test]
fn its_worlds_inputs_and_events_have_the_present_types() {
    let mut replay = open();
    let world = replay.world::<Kickabout>(Tick(300)).unwrap();
    let then = [vec2(6.375, 1.25), vec2(9.375, 1.125), vec2(6.375, 1.375), vec2(9.5, 0.75)];
    assert_eq!((world.players.len(), world.goals, world.ball.kick_offs), (4, [0, 1], 0));
    for ((player, seat), position) in world.players.values().zip(0..).zip(then) {
        assert!(player.seat == Seat(seat) && player.position.abs_diff_eq(position, 0.0051), "seat {seat}");
    }
    assert!(world.ball.position.abs_diff_eq(vec2(15.125, -5.375), 0.0051));
    assert!(world.ball.velocity.abs_diff_eq(vec2(7.125, -12.125), 0.0051));
    assert!(replay.inputs::<Kickabout>(Tick(300)).unwrap()[3].1.run.abs_diff_eq(vec2(0.75, -0.5), 1e-6));
    assert_eq!(replay.events::<Kickabout>(Tick(366)).unwrap(), [vec2(-18.045834, 5.108333)]);
}

#[test]
fn it_ends_as_the_earlier_rules_ended_it() {
    let mut replay = open();
    assert_eq!(replay.ticks(), Some(Tick(150)..=Tick(366)));
    assert_eq!(replay.world::<Kickabout>(Tick(366)).unwrap().goals, [1, 2]);
    assert_eq!(replay.outcome().unwrap().winner, Some(Team(1)));
    let goals = replay
        .marks()
        .iter()
        .filter(|mark| matches!(&mark.kind, MarkKind::Highlight(it) if it.name == "goal"));
    assert_eq!(goals.map(|mark| mark.tick.0).collect::<Vec<_>>(), [222, 312, 366]);
}

#[test]
fn its_frames_have_the_present_columns() {
    let mut playback = Playback::new(open(), Schema::of::<Kickabout>().unwrap().into());
    let frame = playback.frame(300.5, Viewpoint::Onlooker).unwrap();
    // A row is the moment and then the fields, half-way between two ticks. The world's first is its count of ids.
    assert_eq!(frame.tables[1].row(1), [300.5, 1.0, 9.5, 1.0625]);
    assert_eq!(frame.tables[0].row(0)[2..], [15.25, -5.5625, 7.0625, -12.0, 0.0, 0.0, 1.0]);
    assert_eq!(frame.events.iter().map(|event| event.tick.0).collect::<Vec<_>>(), [222]);

    for moment in (600..=1464).rev().map(|quarter| f64::from(quarter) / 4.0) {
        let frame = playback.frame(moment, Viewpoint::Onlooker).unwrap();
        assert_eq!((frame.tick, frame.tables[1].ids().len()), (moment, 4));
    }
}
