//! Plays a seat that no person holds.
//!
//! A bot fights only what its own mech has in sight, so it plays the same on a client's part of the world. It needs
//! no memory to play: a blank [`Mind`] makes it look and plan at once.

mod footwork;
mod gunnery;
mod plan;

use matchlock::math::Vec3;
use matchlock::{Id, Moment, Random, Replicate, Seat, Tick};

use crate::blocks::Sensors;
use crate::navigation::Spot;
use crate::{Content, Input, Mech, Mechs, Stage, World};

/// Seconds from one search for a target to the next. It is also how late a bot reacts, with its abilities too.
const LOOK_EVERY: f32 = 0.3;

/// Seconds from one choice of destination to the next.
const PLAN_EVERY: f32 = 1.5;

/// A bot's memory.
#[derive(Debug, Default, Clone, Copy, Replicate)]
pub struct Mind {
    /// One of the map's destinations.
    goal: Option<u8>,
    target: Option<Id<Mech>>,
    next_look: Tick,
    next_plan: Tick,
    /// For how many ticks it has hardly moved.
    stalled: u8,
    /// Until then it walks off at random, to get clear of what held it.
    escape_ends: Tick,
}

/// What a bot has to go on during one tick.
struct Bot<'a> {
    mech: &'a Mech,
    world: &'a World,
    content: &'a Content,
    moment: Moment<'a, Mechs>,
    spot: Option<Spot<'a>>,
}

pub fn play(world: &mut World, seat: Seat, moment: &Moment<Mechs>) -> Option<Input> {
    // The target stands still, and nobody does a player's lessons for them.
    if matches!(world.stage, Stage::Tutorial { .. }) {
        return None;
    }
    let Some((id, mech)) = world.mech_of(seat) else { return pick_mech(world, seat, moment) };
    let content = moment.content();
    let bot = Bot { mech, world, content, moment: *moment, spot: content.navigation().locate(mech.position) };

    let mut mind = mech.mind;
    let looks = moment.tick() >= mind.next_look;
    if looks {
        mind.target = gunnery::pick_target(&bot, mind.target);
        mind.next_look = bot.in_about(LOOK_EVERY);
    }
    if moment.tick() >= mind.next_plan {
        mind.goal = plan::pick_goal(&bot, mind.goal);
        mind.next_plan = bot.in_about(PLAN_EVERY);
    }
    let target = mind.target.and_then(|id| world.mechs.get(id)).filter(|target| bot.sees(target));
    let course = footwork::course(&bot, mind.goal, target);
    let walk = footwork::unstick(&bot, &mut mind).unwrap_or(course.walk);
    let input = match target {
        Some(target) => gunnery::engage(&bot, target),
        None => gunnery::keep_watch(&bot, course.ahead),
    };
    let sensors = Sensors { mech, world, moment: *moment };
    let abilities = mech.abilities.map(|machine| looks && machine.bot_presses(&content.abilities, &sensors));
    world.mechs.get_mut(id)?.mind = mind;
    Some(Input { abilities, ..input.walking(walk) })
}

fn pick_mech(world: &World, seat: Seat, moment: &Moment<Mechs>) -> Option<Input> {
    let pilot = world.pilot(seat)?;
    let choice = moment.setup().random(seat, "bay").below(pilot.bays().count() as u32);
    Some(Input { deploy: pilot.bays().nth(choice as usize).map(|bay| bay as u8), ..Input::default() })
}

impl Bot<'_> {
    fn eye(&self) -> Vec3 {
        self.mech.eye(self.content)
    }

    fn sees(&self, other: &Mech) -> bool {
        self.content.is_clear(self.eye(), other.chest(self.content))
    }

    /// Uneven waits keep the bots of a match from all thinking on the same tick.
    fn in_about(&self, seconds: f32) -> Tick {
        self.moment.after(seconds * self.moment.random(self.mech.seat, "wait").between(0.7..1.3))
    }

    /// Random numbers that stay the same for a spell of this many seconds.
    fn whim(&self, purpose: &str, seconds: f32) -> Random {
        self.whim_of_spell(purpose, self.spells(seconds) as u32)
    }

    /// A number from -1 to 1 that glides to a new value in each spell.
    fn drift(&self, purpose: &str, seconds: f32) -> f32 {
        let spells = self.spells(seconds);
        let [from, to] = [0, 1].map(|on| self.whim_of_spell(purpose, spells as u32 + on).between(-1.0..1.0));
        from + (to - from) * (spells - spells.floor())
    }

    /// How many spells have passed. Each seat's begin at other times.
    fn spells(&self, seconds: f32) -> f32 {
        self.moment.tick().0 as f32 * self.moment.dt() / seconds + f32::from(self.mech.seat.0) * 0.37
    }

    fn whim_of_spell(&self, purpose: &str, spell: u32) -> Random {
        self.moment.setup().random(spell << 8 | u32::from(self.mech.seat.0), purpose)
    }
}
