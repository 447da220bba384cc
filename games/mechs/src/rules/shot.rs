//! What a shot meets.

use std::borrow::Borrow;

use matchlock::ability::Action;
use matchlock::math::Vec3;
use matchlock::{Id, Moment, Replicate, Seat, Step};

use super::hit::{self, Hit};
use crate::{Content, Mech, Mechs, World};

#[derive(Debug, Clone, Copy)]
pub struct Contact {
    pub at: Vec3,
    /// None where it is the map.
    pub mech: Option<Id<Mech>>,
}

/// The first thing on a line: the map, or one of `targets`, in whatever poses the caller has for them.
pub fn trace(
    content: &Content,
    from: Vec3,
    to: Vec3,
    targets: impl Iterator<Item = (Id<Mech>, impl Borrow<Mech>)>,
) -> Option<Contact> {
    let mechs = targets.filter_map(|(id, mech)| {
        let mech = mech.borrow();
        Some((content.body(mech.class).ray(mech.position, from, to)?, Some(id)))
    });
    let map = content.terrain().ray(from, to).map(|share| (share, None));
    let (share, mech) = map.into_iter().chain(mechs).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Contact { at: from.lerp(to, share), mech })
}

/// The first thing on the line of an instant shot, with the enemies where its shooter saw them.
pub fn trace_beam(
    world: &World,
    seat: Seat,
    (from, end): (Vec3, Vec3),
    step: &mut Step<Mechs>,
) -> Option<Contact> {
    let (content, enemies) = (step.content(), world.enemies_of(seat, step.setup()));
    trace(content, from, end, enemies.filter_map(|(id, mech)| Some((id, step.as_seen_by(seat, id, mech)?))))
}

/// An ability's area damage.
#[derive(Debug, Clone, Copy, Replicate)]
pub struct Blast {
    pub centre: Vec3,
    /// Where it throws a mech that stands in its very centre.
    pub heading: Vec3,
    pub radius: f32,
    pub amount: f32,
}

impl Blast {
    pub fn reaches(&self, mech: &Mech, content: &Content) -> bool {
        content.body(mech.class).distance(mech.position, self.centre) <= self.radius
            && content.is_clear(self.centre, mech.middle(content))
    }

    pub fn cap(&self) -> u16 {
        self.amount.round() as u16
    }

    /// The hit that it amounts to, if the mech that it reaches is a living enemy.
    pub fn check(
        self,
        attacker: Seat,
        victim: Id<Mech>,
        on_hit: Option<Action>,
        world: &World,
        moment: &Moment<Mechs>,
    ) -> Option<Hit> {
        let mech = world.mechs.get(victim).filter(|mech| moment.team(mech.seat) != moment.team(attacker))?;
        let (at, damage) =
            (mech.middle(moment.content()), hit::worth(self.amount, attacker, mech, world, moment));
        let heading = (at - self.centre).normalize_or(self.heading);
        Some(Hit { attacker, victim, weapon: None, at, heading, damage, critical: false, on_hit })
    }
}
