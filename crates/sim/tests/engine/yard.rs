//! A game that does whatever a test needs of it.

use std::cell::Cell;

use matchlock_core::math::{Vec3, vec3};
use matchlock_core::{
    AnyId, Entities, Game, Highlight, Highlights, Id, Mode, Moment, Outcome, Replicate, Seat, Seats, Segment,
    Setup, Sight, Step,
};
use serde::{Deserialize, Serialize};

/// In metres a second.
pub const SPEED: f32 = 6.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rules {
    pub teams: Vec<u8>,
    pub crates: u32,
    /// Whether every crate changes on every tick.
    pub restless: bool,
    /// How far a walker sees enemies.
    pub sight: Option<f32>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { teams: vec![1, 1], crates: 3, restless: false, sight: None }
    }
}

#[derive(Debug, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct World {
    #[replicate(predict = owner)]
    pub walkers: Entities<Walker>,
    #[replicate(predict = owner)]
    pub darts: Entities<Dart>,
    pub crates: Entities<Crate>,
    #[replicate(predict = all, precision = 0.01)]
    pub ball: f32,
    #[replicate(audience = server)]
    pub steps: u32,
}

impl World {
    pub fn walker(&self, seat: u8) -> Option<&Walker> {
        self.walkers.values().find(|walker| walker.seat == Seat(seat))
    }
}

#[derive(Debug, Clone, Default, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Walker {
    #[replicate(owner)]
    pub seat: Seat,
    #[replicate(precision = 0.001)]
    pub position: Vec3,
    #[replicate(angle)]
    pub heading: f32,
    #[replicate(teleports)]
    pub jumps: u8,
    pub throws: u32,
    #[replicate(audience = team)]
    pub signal: u8,
    #[replicate(audience = owner)]
    pub secret: u8,
    #[replicate(audience = server)]
    pub whim: f32,
}

#[derive(Debug, Clone, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Dart {
    #[replicate(owner)]
    pub seat: Seat,
    pub flight: Segment,
}

#[derive(Debug, Clone, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Crate {
    pub label: u32,
    pub cargo: [u32; 12],
}

#[derive(Debug, Clone, Default, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Input {
    #[replicate(precision = 0.01, range = -1.0..=1.0)]
    pub walk: f32,
    /// Kept exactly, so that a packet can hold NaN.
    pub turn: f32,
    pub throw: bool,
    pub kick: bool,
    /// Fires a beam at this `x`. It hits an enemy within 5 cm.
    pub beam: Option<f32>,
    /// Only the server carries it out.
    pub order: Option<Order>,
}

#[derive(Debug, Clone, Copy, Replicate)]
#[replicate(crate = matchlock_core)]
pub enum Order {
    Label(u32),
    /// Despawns the oldest crate and spawns one with this label.
    Replace(u32),
    Shove,
    Teleport,
    Vanish,
    End,
}

#[derive(Debug, Clone, Copy, PartialEq, Replicate)]
#[replicate(crate = matchlock_core)]
pub enum Event {
    Thrown { seat: Seat, count: u32 },
    Beam { hit: Option<Id<Walker>> },
}

pub struct Yard<const RATE: u32 = 30>;

const ENDED: u32 = u32::MAX;

thread_local! {
    static STEPS: Cell<u32> = const { Cell::new(0) };
}

/// How often some work calls `step`.
pub fn steps_in(work: impl FnOnce()) -> u32 {
    let before = STEPS.get();
    work();
    STEPS.get() - before
}

impl<const RATE: u32> Game for Yard<RATE> {
    const NAME: &'static str = "yard";
    const TICK_RATE: u32 = RATE;
    type Content = Rules;
    type World = World;
    type Input = Input;
    type Event = Event;

    fn modes(rules: &Rules) -> Vec<Mode> {
        vec![Mode::new("yard", rules.teams.clone()).with_time_limit(std::time::Duration::from_secs(3600))]
    }

    fn start(setup: &Setup<Self>) -> World {
        let walker = |seat: Seat| Walker {
            seat,
            position: Vec3::X * f32::from(seat.0),
            throws: setup.loadout(seat).get("hand").map_or(0, |dart| dart.level),
            signal: 7,
            secret: 9,
            whim: 0.5,
            ..Walker::default()
        };
        let filled = |label: u32| {
            let mut random = setup.random(label, "cargo");
            Crate { label, cargo: std::array::from_fn(|_| random.below(u32::MAX)) }
        };
        let crates = (0..setup.content().crates).map(filled).collect();
        World {
            walkers: setup.seats().map(walker).collect(),
            darts: Entities::new(),
            crates,
            ball: 0.0,
            steps: 0,
        }
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        STEPS.set(STEPS.get() + 1);
        world.steps += 1;
        world.darts.keep_newest(40);
        if step.content().restless {
            world.crates.values_mut().for_each(|item| item.label += 1);
        }
        for (seat, input) in step.inputs() {
            if let Some(x) = input.beam {
                let enemies = world.walkers.iter().filter(|(_, walker)| walker.seat != seat);
                let mut seen =
                    enemies.filter_map(|(id, walker)| Some((id, step.as_seen_by(seat, id, walker)?)));
                let hit = seen.find(|(_, walker)| (walker.position.x - x).abs() < 0.05).map(|(id, _)| id);
                step.emit_by(seat, Event::Beam { hit });
            }
            act(world, seat, input, step);
        }
    }

    fn outcome(world: &World, _: &Moment<Self>) -> Option<Outcome> {
        world.crates.values().any(|item| item.label == ENDED).then(Outcome::draw)
    }

    fn bot(world: &mut World, seat: Seat, moment: &Moment<Self>) -> Option<Input> {
        let enemy = world.walkers.values().find(|walker| moment.team(walker.seat) != moment.team(seat));
        let (mut random, target) = (moment.random(seat, "bot"), enemy.map(|enemy| enemy.position.x));
        let me = world.walkers.values_mut().find(|walker| walker.seat == seat)?;
        if random.chance(0.05) {
            me.whim = random.between(-1.0..1.0) - me.position.x / 20.0;
        }
        let order = random.chance(0.05).then(|| Order::Replace(random.below(1000)));
        let (throw, beam) = (random.chance(0.1), target.filter(|_| random.chance(0.2)));
        Some(Input { walk: me.whim.clamp(-1.0, 1.0), turn: random.share(), throw, kick: false, beam, order })
    }

    fn is_out(world: &World, seat: Seat) -> bool {
        world.walker(seat.0).is_none()
    }

    fn sight(world: &World, sight: &mut Sight<Self>) {
        world.crates.iter().take(10).for_each(|(id, _)| sight.favour(id, Seats::only(Seat(1))));
        let (setup, Some(range)) = (sight.setup(), sight.content().sight) else { return };
        let watchers = |seat: Seat, position: Vec3| {
            let near = world.walkers.values().filter(|walker| walker.position.distance(position) <= range);
            setup.members(setup.team(seat)) | near.map(|walker| walker.seat).collect()
        };
        world.walkers.iter().for_each(|(id, walker)| sight.show(id, watchers(walker.seat, walker.position)));
        for (id, dart) in world.darts.iter() {
            sight.show(id, watchers(dart.seat, dart.flight.position(sight.tick())));
        }
    }

    fn witnesses(event: &Event, world: &World, sight: &Sight<Self>) -> Seats {
        let &Event::Thrown { seat, .. } = event else { return Seats::NONE };
        world
            .walkers
            .iter()
            .find(|(_, walker)| walker.seat == seat)
            .map_or(Seats::NONE, |(id, _)| sight.seen_by(id))
    }

    fn highlights(event: &Event, _: &World, highlights: &mut Highlights<Self>) {
        if let &Event::Thrown { seat, count } = event
            && count.is_multiple_of(10)
        {
            highlights.add(Highlight::new("tenth").by(seat).at(Vec3::X));
        }
    }

    fn instant_hit(event: &Event) -> Option<AnyId> {
        if let Event::Beam { hit } = *event { hit.map(AnyId::from) } else { None }
    }
}

fn act<const RATE: u32>(world: &mut World, seat: Seat, input: &Input, step: &mut Step<Yard<RATE>>) {
    let Some(me) = world.walkers.values_mut().find(|walker| walker.seat == seat) else { return };
    me.position.x += input.walk * SPEED * step.dt();
    me.heading += input.turn * step.dt();
    world.ball += f32::from(input.kick);
    if input.throw {
        me.throws += 1;
        world.darts.spawn(Dart { seat, flight: step.launch(me.position, vec3(0.0, 0.0, 30.0)) });
        step.emit_by(seat, Event::Thrown { seat, count: me.throws });
    }
    let mut relabel = |label| world.crates.values_mut().take(1).for_each(|first| first.label = label);
    match input.order.filter(|_| step.decides()) {
        None => {}
        Some(Order::Label(label)) => relabel(label),
        Some(Order::End) => relabel(ENDED),
        Some(Order::Replace(label)) => {
            world.crates.keep_newest(world.crates.len().saturating_sub(1));
            world.crates.spawn(Crate { label, cargo: [label; 12] });
        }
        Some(Order::Vanish) => world.walkers.retain(|_, walker| walker.seat != seat),
        Some(Order::Shove) => me.position.x += 2.0,
        Some(Order::Teleport) => {
            (me.position.x, me.jumps) = (me.position.x + 100.0, me.jumps.wrapping_add(1))
        }
    }
}
