//! A bot thinks five times a second, and keeps walking in between. It knows only what its seat may see.

mod plan;
mod steering;

use std::f32::consts::TAU;

use matchlock::math::{Vec2, wrap_angle};
use matchlock::{Moment, Seat};

use crate::content::Purpose;
use crate::{Brawl, Fighter, Input, Slot, World, angle_of};
use plan::{Outlook, Plan};

/// Ticks from one thought to the next. It is a bot's reaction time too.
const THOUGHT: u32 = 6;
/// As many as an input has.
const HEADINGS: u16 = 32;

/// Values of [`Fighter::intent`]. Those from `WALKING` up are headings.
const UNDECIDED: u16 = 0;
const STANDING: u16 = 1;
const WALKING: u16 = 2;

pub fn play(world: &mut World, seat: Seat, moment: &Moment<Brawl>) -> Option<Input> {
    let me = world.fighter(seat)?;
    if me.intent != UNDECIDED && !(moment.tick().0 + u32::from(seat.0)).is_multiple_of(THOUGHT) {
        return Some(walking(me.intent));
    }
    let outlook = Outlook::new(me, world, moment);
    let plan = outlook.plan();
    let intent = intent_of(steering::way(plan, &outlook));
    let input = Input { choose: choice(me, moment), ..buttons(plan, &outlook, walking(intent)) };
    world.fighter_mut(seat)?.intent = intent;
    Some(input)
}

fn intent_of(way: Vec2) -> u16 {
    if way == Vec2::ZERO {
        return STANDING;
    }
    WALKING + ((angle_of(way) / TAU + 1.0) * f32::from(HEADINGS) + 0.5) as u16 % HEADINGS
}

fn walking(intent: u16) -> Input {
    let heading = wrap_angle(f32::from(intent.saturating_sub(WALKING)) * (TAU / f32::from(HEADINGS)));
    Input { heading, walk: intent >= WALKING, ..Input::default() }
}

fn buttons(plan: Plan, outlook: &Outlook, input: Input) -> Input {
    let Outlook { me, moment, enemy, .. } = *outlook;
    let content = moment.content();
    let is_near = |gap| enemy.is_some_and(|enemy| me.is_within(gap, enemy));
    let (hunts, flees) = (matches!(plan, Plan::Hunt(_)), matches!(plan, Plan::Flee(_)));
    // Any button would give a hiding place away.
    if matches!(plan, Plan::Lurk) || (me.hidden && !hunts && !is_near(content.rules.hiding.noticed_within)) {
        return input;
    }
    let mut random = moment.random(me.seat, "buttons");
    let wants = |slot: Slot| {
        let skill = &content.skills[slot.skill];
        match skill.purpose {
            Purpose::Attack => (hunts || flees) && is_near(skill.range * 0.8),
            Purpose::Catch => hunts && is_near(skill.range * 0.8),
            Purpose::Escape => (flees && is_near(4.0)) || (hunts && !is_near(4.0)) || outlook.is_outside(),
            Purpose::Heal => me.health_share() < 0.6,
        }
    };
    Input {
        strike: is_near(content.rules.strike.reach) && random.chance(0.6),
        skills: me
            .skills
            .map(|slot| slot.rank > 0 && moment.tick() >= slot.ready && wants(slot) && random.chance(0.3)),
        ..input
    }
}

/// It takes an attack while it has none, and otherwise whatever it fancies.
fn choice(me: &Fighter, moment: &Moment<Brawl>) -> Option<u8> {
    if me.offer.count == 0 {
        return None;
    }
    let attacks =
        |skill: u8| matches!(moment.content().skills[skill].purpose, Purpose::Attack | Purpose::Catch);
    let is_armed = me.skills.iter().any(|slot| slot.rank > 0 && attacks(slot.skill));
    let needed = me.offer.cards().position(|skill| !is_armed && attacks(skill)).map(|card| card as u8);
    let mut random = moment.random(me.seat, "choice");
    random.chance(0.3).then(|| needed.unwrap_or_else(|| random.below(me.offer.count.into()) as u8))
}
