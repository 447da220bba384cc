use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Vec3, vec3};
use matchlock_wire::{
    Audience, Baseline, BitReader, BitWriter, Layout, Precision, Replicate, Word, typescript,
};

#[derive(Debug, Clone, PartialEq, Replicate)]
#[replicate(crate = matchlock_wire)]
struct Ship {
    #[replicate(precision = 0.01)]
    position: Vec3,
    #[replicate(angle = 1024, noisy)]
    heading: f32,
    #[replicate(precision = 0.5, interpolate = step)]
    gear: f32,
    #[replicate(interpolate = linear)]
    fuel: u16,
    mass: f32,
    score: u64,
    lights: [bool; 2],
    task: Option<Task>,
}

#[derive(Debug, Clone, PartialEq, Replicate)]
#[replicate(crate = matchlock_wire)]
enum Task {
    Idle,
    Tow(i16),
    Dock {
        #[replicate(precision = 0.25)]
        distance: f32,
    },
}

fn layout() -> Layout {
    Layout::of_message("Ship", &Ship::shape(Precision::Exact)).unwrap()
}

fn words(ship: &Ship) -> Vec<Word> {
    let mut words = vec![-1; Ship::WORDS];
    ship.store(Precision::Exact, &mut words);
    words
}

fn any_ship(random: &mut Rng) -> Ship {
    let scale = [0.0, 1.0, 100.0, 50_000.0][random.usize(..4)];
    let mut float = || (random.f32() - 0.5) * scale;
    let (position, heading, gear, mass, distance) =
        (vec3(float(), float(), float()), float(), float(), float(), float());
    let tasks = [None, Some(Task::Idle), Some(Task::Tow(random.i16(..))), Some(Task::Dock { distance })];
    let (fuel, score, lights) = (random.u16(..), random.u64(..), [random.bool(), random.bool()]);
    Ship { position, heading, gear, fuel, mass, score, lights, task: random.choice(tasks).unwrap() }
}

fn still() -> Ship {
    Ship::read(Precision::Exact, &[0; Ship::WORDS])
}

fn blend(from: &Ship, to: &Ship, share: f64) -> Ship {
    let (layout, mut values, mut rounded) = (layout(), [0.0; Ship::WORDS], [0; Ship::WORDS]);
    layout.blend(&words(from), &words(to), share, &mut values);
    layout.blend_words(&words(from), &words(to), share, &mut rounded);
    assert!(layout.columns.iter().zip(values).map(|(column, value)| column.scalar.word(value)).eq(rounded));
    Ship::read(Precision::Exact, &rounded)
}

#[test]
fn quantised_value_is_exactly_what_its_words_read_as() {
    let mut random = Rng::with_seed(1);
    for _ in 0..5000 {
        let original = any_ship(&mut random);
        let mut ship = original.clone();
        ship.quantise(Precision::Exact);
        assert_eq!(ship, Ship::read(Precision::Exact, &words(&original)));
        assert_eq!(words(&ship), words(&original));
        assert!(ship.position.abs_diff_eq(original.position, 0.007) && (-PI..PI).contains(&ship.heading));
    }
}

#[test]
fn nan_infinity_and_negative_zero_become_plain_numbers() {
    let mut ship =
        Ship { position: vec3(f32::NAN, f32::INFINITY, -0.0), heading: f32::NAN, mass: -0.0, ..still() };
    ship.quantise(Precision::Exact);
    assert!(ship.position.is_finite());
    assert_eq!([ship.position.x, ship.position.z, ship.heading, ship.mass].map(f32::to_bits), [0; 4]);
}

#[test]
fn record_reads_back_against_any_baseline() {
    let (layout, mut random) = (layout(), Rng::with_seed(2));
    let codec = layout.codec(Audience::All);
    for _ in 0..5000 {
        let [record, newest, earlier] = [(); 3].map(|()| words(&any_ship(&mut random)));
        let baseline =
            Baseline { words: &newest, age: random.u32(..50), earlier: &earlier, gap: random.u32(..5) };
        let (baseline, now) = (random.bool().then_some(baseline), random.u32(..1 << 24));
        let (mut out, mut read) = (BitWriter::default(), vec![7; Ship::WORDS]);
        codec.write(&mut out, now, &record, baseline);
        let mut input = BitReader::new(out.finish());
        assert_eq!(codec.read(&mut input, now, &mut read, baseline).and(input.finish()), Ok(()));
        assert_eq!(read, record);
    }
}

#[test]
fn steady_movement_is_foreseen_and_takes_two_bits() {
    let at = |tick: f32| words(&Ship { position: vec3(0.3, 0.0, -0.1) * tick, ..still() });
    let mut out = BitWriter::default();
    let baseline = Baseline { words: &at(12.0), age: 5, earlier: &at(10.0), gap: 2 };
    layout().codec(Audience::All).write(&mut out, 17, &at(17.0), Some(baseline));
    assert_eq!(out.bit_len(), 2);
}

#[test]
fn any_bytes_are_refused_or_give_a_value() {
    let (layout, mut random, mut refused) = (layout(), Rng::with_seed(3), 0);
    for _ in 0..5000 {
        let bytes: Vec<u8> = (0..random.usize(..60)).map(|_| random.u8(..)).collect();
        let mut read = vec![0; Ship::WORDS];
        match layout.codec(Audience::All).read(&mut BitReader::new(&bytes), 5, &mut read, None) {
            Err(_) => refused += 1,
            Ok(()) => {
                layout.clamp(&mut read);
                assert_eq!(layout.check(&words(&Ship::read(Precision::Exact, &read))), Ok(()));
            }
        }
    }
    assert!((1..5000).contains(&refused));
}

#[test]
fn each_field_is_interpolated_in_its_own_way() {
    let from = Ship { heading: PI - 0.1, task: Some(Task::Dock { distance: 8.0 }), ..still() };
    let task = Some(Task::Dock { distance: 4.0 });
    let to = Ship {
        position: Vec3::X * 4.0,
        heading: 0.3 - PI,
        gear: 2.0,
        fuel: 100,
        lights: [true; 2],
        task,
        ..still()
    };
    let between = blend(&from, &to, 0.5);

    assert_eq!((between.position.x, between.fuel), (2.0, 50));
    assert!((between.heading - (0.1 - PI)).abs() < 0.01);
    assert_eq!((between.gear, between.lights), (0.0, [false; 2]));
    assert_eq!(between.task, Some(Task::Dock { distance: 6.0 }));
    assert_eq!(blend(&from, &Ship { task: Some(Task::Idle), ..to }, 0.5).task, from.task);
}

#[test]
fn typescript_has_a_type_for_each_struct_and_enum() {
    let module = typescript(&[("Input", &Ship::shape(Precision::Exact))]);
    for line in
        ["readonly task: Task | null;", "readonly lights: readonly boolean[];", "export type Input = Ship;"]
    {
        assert!(module.contains(line), "{line} is not in\n{module}");
    }
}
