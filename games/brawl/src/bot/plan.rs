//! What a bot wants to do.

use matchlock::Moment;
use matchlock::math::{Vec2, max, min};

use crate::rules::can_learn;
use crate::{Brawl, Fighter, World};

/// In metres: about what a player's screen shows.
const SIGHT: f32 = 11.0;
/// It runs from a stronger enemy that is this near.
const WARINESS: f32 = 6.0;
/// In a ring of this radius there is nowhere to run.
const CORNERED: f32 = 8.0;
/// A ring is crowded when each fighter has less than this much of its radius.
const ELBOW_ROOM: f32 = 2.6;
/// It always hunts one that it is this many times as strong as.
const SURE_ODDS: f32 = 3.0;
/// It keeps this far inside the ring.
const RING_MARGIN: f32 = 2.5;
/// It sets out for the next ring this many seconds before that starts to shrink.
const HEAD_START: f32 = 3.0;

#[derive(Clone, Copy)]
pub enum Plan<'a> {
    Hunt(&'a Fighter),
    Flee(&'a Fighter),
    /// Keep still in hiding.
    Lurk,
    Fetch(Vec2),
    Graze,
    /// Get inside the ring.
    Return,
}

#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub me: &'a Fighter,
    /// The nearest that it sees.
    pub enemy: Option<&'a Fighter>,
    pub world: &'a World,
    pub moment: &'a Moment<'a, Brawl>,
}

impl<'a> Outlook<'a> {
    pub fn new(me: &'a Fighter, world: &'a World, moment: &'a Moment<'a, Brawl>) -> Self {
        Self { me, enemy: world.nearest_seen(me, SIGHT, moment.content()), world, moment }
    }

    pub fn plan(&self) -> Plan<'a> {
        let (me, ring) = (self.me, &self.world.ring);
        let margin = max(ring.now.radius - RING_MARGIN, ring.now.radius / 2.0);
        if me.position.distance(ring.now.centre) > margin {
            return Plan::Return;
        }
        if let Some(plan) = self.enemy.and_then(|enemy| self.meet(enemy)) {
            return plan;
        }
        if !self.is_safe(me.position) {
            return Plan::Return;
        }
        let mut gifts = self.world.gifts.values();
        let gift = gifts.find(|gift| {
            me.touches(gift.position, SIGHT) && can_learn(me, gift.skill) && self.is_safe(gift.position)
        });
        gift.map_or(Plan::Graze, |gift| Plan::Fetch(gift.position))
    }

    pub fn is_outside(&self) -> bool {
        !self.world.ring.now.contains(self.me.position)
    }

    /// Whether the ring will leave a place alone for a while.
    pub fn is_safe(&self, place: Vec2) -> bool {
        let ring = &self.world.ring;
        let circle = if self.moment.after(HEAD_START) >= ring.begins { ring.next } else { ring.now };
        place.distance(circle.centre) < max(circle.radius - RING_MARGIN, ring.now.radius / 2.0)
    }

    fn meet(&self, enemy: &'a Fighter) -> Option<Plan<'a>> {
        let (me, content) = (self.me, self.moment.content());
        if self.world.ring.now.radius < CORNERED {
            return Some(Plan::Hunt(enemy));
        }
        let strength = |fighter: &Fighter| f32::from(fighter.health) * fighter.grade(content).damage;
        let odds = strength(me) / max(strength(enemy), 1.0);
        let is_unseen = !enemy.sees(me, content);
        let is_healthy = me.health_share() > 0.4;
        if odds * self.boldness() > if is_healthy { 1.0 } else { 2.0 } {
            // An ambush waits until the prey is close.
            let waits = is_unseen && !me.is_within(WARINESS, enemy) && self.is_safe(me.position);
            Some(if waits { Plan::Lurk } else { Plan::Hunt(enemy) })
        } else if odds >= 0.9 && is_healthy {
            None
        } else if is_unseen && self.is_safe(me.position) {
            Some(Plan::Lurk)
        } else {
            me.is_within(WARINESS, enemy).then_some(Plan::Flee(enemy))
        }
    }

    /// Its mood changes every few seconds, so that a chase or a stand-off does not last. It picks fewer fights while
    /// the ring has room to spare, which leaves some for the end.
    fn boldness(&self) -> f32 {
        let (setup, seat) = (self.moment.setup(), u32::from(self.me.seat.0));
        let spell = (self.moment.tick().0 + seat * 7) / setup.ticks(4.0);
        let standing = self.world.players.values().filter(|player| player.place == 0).count();
        let crowding = min(standing as f32 * ELBOW_ROOM / self.world.ring.now.radius, 1.0);
        let mood = setup.random(spell << 8 | seat, "mood").between(0.4..1.2);
        max(mood * crowding * crowding * crowding, 1.0 / SURE_ODDS)
    }
}
