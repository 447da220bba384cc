//! Two versions of a game whose match lasts until both of its players have had enough, so that a test decides when.

use std::marker::PhantomData;
use std::time::Duration;

use matchlock::{Game, Mode, Moment, Outcome, Replicate, Seat, Setup, Step};

/// In ticks.
pub const SECOND: u32 = 10;

pub type OldTruce = Truce<OldWorld>;
pub type NewTruce = Truce<NewWorld>;

pub struct Truce<W>(PhantomData<fn() -> W>);

#[derive(Clone, Replicate)]
pub struct Input {
    pub has_had_enough: bool,
}

#[derive(Default, Replicate)]
pub struct OldWorld {
    pub talks: Talks,
}

#[derive(Default, Replicate)]
pub struct NewWorld {
    pub motto: u32,
    pub talks: Talks,
}

#[derive(Default, Replicate)]
pub struct Talks {
    pub tick: u32,
    pub offers: [bool; 2],
    /// No client is told, so a bot can tell where it runs.
    #[replicate(audience = server)]
    pub is_on_host: bool,
}

pub trait Field: Replicate + Default + Send + 'static {
    const VERSION: u32;

    fn talks(&self) -> &Talks;

    fn talks_mut(&mut self) -> &mut Talks;
}

macro_rules! field {
    ($world:ty, $version:literal) => {
        impl Field for $world {
            const VERSION: u32 = $version;

            fn talks(&self) -> &Talks {
                &self.talks
            }

            fn talks_mut(&mut self) -> &mut Talks {
                &mut self.talks
            }
        }
    };
}

field!(OldWorld, 1);
field!(NewWorld, 2);

impl<W: Field> Game for Truce<W> {
    const NAME: &'static str = "truce";
    const VERSION: u32 = W::VERSION;
    const TICK_RATE: u32 = SECOND;
    type Content = ();
    type World = W;
    type Input = Input;
    type Event = ();

    fn modes((): &()) -> Vec<Mode> {
        let mut mode = Mode::new("talks", [1, 1]);
        mode.time_limit = Duration::from_hours(2);
        vec![mode]
    }

    fn start(_: &Setup<Self>) -> W {
        let mut world = W::default();
        world.talks_mut().is_on_host = true;
        world
    }

    fn step(world: &mut W, step: &mut Step<Self>) {
        let talks = world.talks_mut();
        talks.tick = step.tick().0;
        step.inputs().for_each(|(seat, input)| talks.offers[seat.index()] |= input.has_had_enough);
    }

    fn outcome(world: &W, _: &Moment<Self>) -> Option<Outcome> {
        (world.talks().offers == [true; 2]).then(Outcome::draw)
    }

    /// One that stands in for an absent player ends nothing.
    fn bot(world: &mut W, _: Seat, _: &Moment<Self>) -> Option<Input> {
        let talks = world.talks();
        Some(Input { has_had_enough: !talks.is_on_host && talks.tick >= 3 * SECOND })
    }
}
