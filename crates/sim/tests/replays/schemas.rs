use matchlock_core::math::Vec3;
use matchlock_core::{Entities, Game, Mode, Moment, Outcome, Replicate, Schema, Seat, Setup, Step, Tick};
use matchlock_replay::{Playback, Viewpoint};

use crate::open;
use crate::yard::{self, Yard};

/// The yard, a few releases later.
#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
struct World {
    weather: u8,
    birds: Entities<Bird>,
    #[replicate(alias = "walkers")]
    people: Entities<Person>,
}

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
struct Bird {
    height: f32,
}

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
struct Person {
    throws: Option<u16>,
    #[replicate(alias = "position", precision = 0.5)]
    place: Vec3,
    mood: Option<u8>,
    #[replicate(angle = 64)]
    heading: f32,
    seat: Seat,
}

#[derive(Debug, PartialEq, Replicate)]
#[replicate(crate = matchlock_core)]
enum Event {
    Rain,
    #[replicate(alias = "Thrown")]
    Tossed {
        #[replicate(alias = "count")]
        number: u32,
        spin: u8,
    },
}

struct Later;

impl Game for Later {
    const NAME: &'static str = "yard";
    type Content = ();
    type World = World;
    type Input = ();
    type Event = Event;

    fn modes(_: &()) -> Vec<Mode> {
        Vec::new()
    }

    fn start(_: &Setup<Self>) -> World {
        Schema::blank()
    }

    fn step(_: &mut World, _: &mut Step<Self>) {}

    fn outcome(_: &World, _: &Moment<Self>) -> Option<Outcome> {
        None
    }
}

#[test]
fn fields_are_found_after_they_are_added_removed_reordered_renamed_and_rounded() {
    let mut replay = open();
    let (old, new) = (replay.world::<Yard>(Tick(700)).unwrap(), replay.world::<Later>(Tick(700)).unwrap());
    assert_eq!((new.weather, new.birds.len(), new.people.len()), (0, 0, 4));
    for (walker, person) in old.walkers.values().zip(new.people.values()) {
        assert_eq!(
            (person.seat, person.throws, person.mood),
            (walker.seat, Some(walker.throws as u16), None)
        );
        assert_eq!(person.place.x, (walker.position.x * 2.0).round() / 2.0);
        assert!(matchlock_core::math::wrap_angle(person.heading - walker.heading).abs() < 0.05);
    }
}

#[test]
fn renamed_variant_is_found_and_a_removed_one_is_left_out() {
    let (mut replay, mut tossed) = (open(), 0);
    for tick in (461..=700).map(Tick) {
        let kept = replay.events::<Yard>(tick).unwrap().into_iter().filter_map(|event| match event {
            yard::Event::Thrown { count, .. } => Some(Event::Tossed { number: count, spin: 0 }),
            yard::Event::Beam { .. } => None,
        });
        let kept: Vec<_> = kept.collect();
        assert_eq!(replay.events::<Later>(tick).unwrap(), kept);
        tossed += kept.len();
    }

    let x = replay.world::<Yard>(Tick(700)).unwrap().walker(0).unwrap().position.x;
    let mut playback = Playback::new(replay, Schema::of::<Later>().unwrap().into());
    let frame = playback.frame(700.0, Viewpoint::Onlooker).unwrap();
    assert_eq!(frame.tables[2].row(0)[3], f64::from(x));
    assert!(
        tossed > 0
            && frame.events.len() == tossed
            && frame.recent_events().all(|(_, values)| values[0] == 1.0)
    );
}
