//! The codecs of lockstep and quorum, on seeded random data.

use fastrand::Rng;
use matchlock_core::{Entities, Image, Replicate, Schema, Seat, Shapes, Tick};
use matchlock_protocol::images;
use matchlock_protocol::inputs::ViewLag;
use matchlock_protocol::lockstep::{Frame, Log};
use matchlock_protocol::message::{Message, Remark};
use matchlock_protocol::quorum::{Docket, Shot};
use matchlock_wire::{BitReader, BitWriter, Precision};

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
struct World {
    things: Entities<Thing>,
}

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
struct Thing {
    #[replicate(precision = 0.5)]
    place: f32,
    count: u32,
}

fn schema() -> Schema {
    let [input, event] = [(); 2].map(|()| Thing::shape(Precision::Exact));
    Schema::stored("things", 1, 10, Shapes { world: World::shape(Precision::Exact), input, event }).unwrap()
}

fn record(random: &mut Rng) -> [i32; 2] {
    [random.i32(-2..2), if random.bool() { 0 } else { random.i32(..) }]
}

fn image(schema: &Schema, random: &mut Rng) -> Image {
    let mut image = Image::new(schema);
    image.tables[0].push(0)[0] = 20;
    for id in 1..20 {
        if random.bool() {
            image.tables[1].push_copy(id, &record(random));
        }
    }
    image
}

fn damage(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes[..random.usize(1..=bytes.len())].to_vec();
    let place = random.usize(..bytes.len());
    bytes[place] = random.u8(..);
    bytes
}

#[test]
fn frames_arrive_the_same_through_overlapping_runs_and_from_a_checkpoint() {
    let (schema, mut random, mut out) = (schema(), Rng::with_seed(1), BitWriter::default());
    let (codec, blank) = ((&schema.input, 10), Frame::new(&schema.input, 5));
    let (mut log, mut frames, mut coded) = (Log::default(), vec![blank.clone()], blank.clone());
    for tick in 1..=300 {
        let (mut frame, words) = (frames[tick - 1].clone(), record(&mut random));
        frame.tick = Tick(tick as u32);
        frame.set(Seat(random.u8(..5)), (random.u8(..5) > 0).then_some(&words));
        log.push(&frame, &mut coded, codec, &mut out);
        frames.push(frame);
    }
    for start in [Tick(0), Tick(200)] {
        let (mut copy, mut frame) = (Log::default(), blank.clone());
        copy.restart(start);
        frame.tick = start;
        while copy.last() < log.last() {
            out.clear();
            log.write_run(&mut out, copy.last() + 2 - random.u32(..8), random.usize(..800));
            let (before, mut spoilt) = (copy.last(), copy.clone());
            match spoilt.read_run(&mut BitReader::new(&damage(out.finish(), &mut random))) {
                Ok(()) => drop(spoilt.next(&mut frames[before.0 as usize].clone(), codec, &mut Vec::new())),
                Err(_) => assert_eq!(spoilt.last(), before),
            }
            copy.read_run(&mut BitReader::new(out.finish())).unwrap();
        }
        for expected in &frames[start.0 as usize + 1..] {
            copy.next(&mut frame, codec, &mut Vec::new()).unwrap();
            assert_eq!(&frame, expected);
        }
    }
}

#[test]
fn worlds_and_dockets_come_back_and_damaged_ones_never_panic() {
    let (schema, mut random, mut out) = (schema(), Rng::with_seed(2), BitWriter::default());
    for _ in 0..2000 {
        let (before, world, tick) = (image(&schema, &mut random), image(&schema, &mut random), Tick(9));
        let packed = images::pack(&schema, tick, &world);
        assert_eq!(images::unpack(&schema, tick, &packed).as_ref(), Ok(&world));
        let _ = images::unpack(&schema, tick, &damage(&packed, &mut random));

        let (number, lag, words) =
            (random.u32(..), ViewLag::from_parts(random.u16(..)), record(&mut random).to_vec());
        let shots =
            vec![Shot { number, shooter: Seat(127), fired: tick, lag, ticks: random.u32(..99), words }];
        let (sent, mut read) = (Docket { tick, world, shots }, Docket::new(&schema));
        sent.write(&mut out, &schema, &schema.event, random.bool().then_some(&before));
        let mut take = |bytes: &[u8]| match Message::parse(bytes, tick) {
            Ok(Message::Docket(mut input)) => {
                let result = read.read(&mut input, (&schema, &schema.event), Some((tick - 1, &before)));
                result.ok().map(|()| (read.world.clone(), read.shots.clone()))
            }
            _ => None,
        };
        take(&damage(out.finish(), &mut random));
        assert_eq!(take(out.finish()), Some((sent.world, sent.shots)));
    }
}

#[test]
fn remarks_over_their_limits_are_refused() {
    let (sums, mut random) =
        (|count| Remark::Sums { epoch: 0, first: Tick(1), hashes: vec![u64::MAX; count] }, Rng::with_seed(3));
    assert_eq!(Remark::parse(&sums(64).to_message()), Ok(sums(64)));
    assert!(Remark::parse(&sums(65).to_message()).is_err());
    assert!(Remark::parse(&Remark::World(Tick(1), vec![0; 65_537].into()).to_message()).is_err());
    (0..2000).for_each(|_| drop(Remark::parse(&damage(&sums(3).to_message(), &mut random))));
}
