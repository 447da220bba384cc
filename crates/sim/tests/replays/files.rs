use std::io::Write;
use std::sync::Arc;

use matchlock_core::{Image, Schema, Seat, Seats, Tick};
use matchlock_replay::{MarkKind, Replay, Sample, Writer};
use matchlock_room::{Verdict, verify};

use crate::yard::{Event, Yard};
use crate::{MATCH, open};

pub fn all_samples(replay: &mut Replay) -> Vec<Sample> {
    let ticks = replay.ticks().unwrap();
    (ticks.start().0..=ticks.end().0).map(|tick| replay.sample(Tick(tick)).unwrap().clone()).collect()
}

fn verdict(replay: &mut Replay) -> Verdict {
    verify::<Yard>(Arc::new(Schema::of::<Yard>().unwrap()), replay).unwrap()
}

#[test]
fn replay_holds_the_whole_match_with_what_no_client_was_sent() {
    let mut replay = open();
    assert_eq!((replay.ticks(), replay.outcome()), (Some(Tick(150)..=Tick(1050)), Some(&MATCH.0.outcome)));
    assert!(replay.is_closed() && replay.check().unwrap().is_empty());

    let world = replay.world::<Yard>(Tick(1050)).unwrap();
    assert_eq!(Image::of(&replay.plan().schema, &world).hash(), MATCH.0.state_hash);
    assert_eq!((world.steps, world.walker(3).unwrap().secret), (900, 9));
    assert_eq!(replay.inputs::<Yard>(Tick(500)).unwrap().len(), 4);

    let events = (150..=1050).flat_map(|tick| replay.events::<Yard>(Tick(tick)).unwrap());
    let thrown = events.filter(|event| matches!(event, Event::Thrown { .. })).count() as u32;
    assert_eq!(thrown, world.walkers.values().map(|walker| walker.throws).sum::<u32>());
    let is_tenth =
        |mark: &&matchlock_replay::Mark| matches!(&mark.kind, MarkKind::Highlight(it) if it.name == "tenth");
    let tenths = world.walkers.values().map(|walker| walker.throws / 10).sum::<u32>();
    assert_eq!(replay.marks().iter().filter(is_tenth).count() as u32, tenths);
}

#[test]
fn jump_from_any_tick_to_any_tick_gives_the_world_of_straight_playback() {
    let (straight, mut replay, mut random) = (all_samples(&mut open()), open(), fastrand::Rng::with_seed(1));
    for expected in straight.iter().rev().chain((0..1000).map(|_| &straight[random.usize(..straight.len())]))
    {
        assert_eq!(replay.sample(expected.tick).unwrap(), expected);
    }
}

#[test]
fn jump_between_the_edges_of_any_two_chunks_gives_the_games_own_world() {
    let hash = |replay: &mut Replay, tick| {
        let world = replay.world::<Yard>(Tick(tick)).unwrap();
        assert_eq!(world.steps, tick - 150);
        Image::of(&replay.plan().schema, &world).hash()
    };
    let (mut playing, mut jumping) = (open(), open());
    let straight: Vec<_> = (150..=1050).map(|tick| hash(&mut playing, tick)).collect();
    let edges: Vec<u32> = (150..1050).step_by(120).flat_map(|first| [first, 1050.min(first + 119)]).collect();
    for tick in edges.iter().flat_map(|&from| edges.iter().flat_map(move |&to| [from, to])) {
        assert_eq!(hash(&mut jumping, tick), straight[tick as usize - 150], "tick {tick}");
    }
}

#[test]
fn any_words_ids_and_gaps_read_back_exactly() {
    let model = open();
    for seed in 0..30 {
        let (plan, mut random) = (model.plan(), fastrand::Rng::with_seed(seed));
        let mut writer = Writer::new(Vec::new(), model.header(), plan.clone()).unwrap();
        let (mut samples, mut tick) = (Vec::new(), Tick(random.u32(..1 << 23)));
        for _ in 0..150 {
            tick = tick + if random.u8(..30) == 0 { 7 } else { 1 };
            let mut sample = plan.sample();
            sample.restart(tick);
            let mut values = random.fork();
            let mut fill = |record: &mut [i32], layout: &matchlock_wire::Layout| {
                for (word, column) in record.iter_mut().zip(&layout.columns) {
                    let any = [0, 0, 1, tick.0 as i32, i32::MIN, values.i32(..)][values.usize(..6)];
                    *word = any << column.scalar.wrap_shift() >> column.scalar.wrap_shift();
                }
            };
            for (index, table) in plan.schema.tables.iter().enumerate() {
                for id in [0, 1, 2, 900, 1 << 31, u32::MAX].into_iter().filter(|_| random.u8(..4) > 0) {
                    fill(plan.add_entity(&mut sample, index, id, Seats::only(Seat(id as u8))), &table.layout);
                }
            }
            fill(plan.add_input(&mut sample, Seat(random.u8(..4)), Some(random.u16(..))), &plan.schema.input);
            (0..random.u8(..3))
                .for_each(|_| fill(plan.add_event(&mut sample, Seats::ALL, None), &plan.schema.event));
            writer.push(&sample).unwrap();
            samples.push(sample);
        }
        let mut replay = Replay::from_bytes(writer.close(None).unwrap()).unwrap();
        samples
            .iter()
            .for_each(|sample| assert_eq!(replay.sample(sample.tick).unwrap(), sample, "seed {seed}"));
    }
}

#[test]
fn growing_file_is_followed() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let mut pieces = MATCH.1.chunks(MATCH.1.len() / 5);
    file.write_all(pieces.next().unwrap()).unwrap();
    let mut replay = Replay::open(file.path()).unwrap();
    for piece in pieces {
        assert!(!replay.is_closed());
        file.write_all(piece).unwrap();
        replay.refresh().unwrap();
    }
    assert!(replay.is_closed() && replay.check().unwrap().is_empty());
    assert_eq!((all_samples(&mut replay), replay.marks()), (all_samples(&mut open()), open().marks()));
}

#[test]
fn inputs_run_again_give_the_same_match_with_every_rewind() {
    assert!(MATCH.0.hits > 20);
    assert_eq!(verdict(&mut open()), Verdict::Same(Tick(1050)));
}

#[test]
fn changed_input_or_changed_rules_are_found() {
    let mut original = open();
    let (plan, header) = (original.plan().clone(), original.header().clone());
    let mut writer = Writer::new(Vec::new(), &header, plan.clone()).unwrap();
    for sample in all_samples(&mut original) {
        let mut forged = plan.sample();
        forged.restart(sample.tick);
        for table in 0..plan.schema.tables.len() {
            for (id, record, viewers) in plan.entities(&sample, table) {
                plan.add_entity(&mut forged, table, id, viewers).copy_from_slice(record);
            }
        }
        for (seat, record, lag) in plan.inputs(&sample) {
            let input = plan.add_input(&mut forged, seat, lag);
            input.copy_from_slice(record);
            input[0] += i32::from(seat == Seat(1));
        }
        writer.push(if sample.tick == Tick(400) { &forged } else { &sample }).unwrap();
    }
    let found = verdict(&mut Replay::from_bytes(writer.close(None).unwrap()).unwrap());
    assert!(
        matches!(&found, Verdict::Differs(Tick(400), at) if at.path == "walkers#2.position.x"),
        "{found:?}"
    );

    let found = verify::<Yard<60>>(Arc::new(Schema::of::<Yard<60>>().unwrap()), &mut original).unwrap();
    assert!(
        matches!(&found, Verdict::Impossible(why) if why.starts_with("the rules have changed")),
        "{found:?}"
    );
}

#[test]
fn file_describes_itself_as_json() {
    let mut replay = open();
    let (json, world) = (replay.json(Tick(600)).unwrap(), replay.world::<Yard>(Tick(600)).unwrap());
    let (walker, dart) = (&json["world"]["walkers"][1], world.darts.values().next().unwrap());
    assert_eq!(walker["position"]["x"].as_f64().unwrap() as f32, world.walker(1).unwrap().position.x);
    assert!(walker["id"] == 2 && walker["seen_by"].as_array().unwrap().contains(&3.into()));
    assert_eq!(
        json["world"]["darts"][0]["flight"]["position"]["z"],
        f64::from(dart.flight.position(Tick(600)).z)
    );
    assert_eq!(json["inputs"][2]["bot"], false);
}
