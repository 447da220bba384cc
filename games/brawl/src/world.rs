//! Everything that lasts. Places are in metres from the middle of the island: `x` runs right and `y` down.

use matchlock::ability::{Action, Actions, Cue, Modifiers};
use matchlock::math::{Vec2, vec2};
use matchlock::{Entities, Replicate, Seat, Seats, Setup, Tick, math};

use crate::content::{Charm, Level, ShotKind};
use crate::{Brawl, Content, Food};

pub const MOST_PLAYERS: usize = 20;
pub const SKILL_SLOTS: usize = 3;
/// The most skills in one offer.
pub const OFFERED: usize = 3;
/// One more shot takes the place of the oldest.
pub const MOST_SHOTS: usize = 24;

#[derive(Debug, Replicate)]
pub struct World {
    /// Those still standing, in the order of their seats.
    #[replicate(predict = owner)]
    pub fighters: Entities<Fighter>,
    #[replicate(predict = owner)]
    pub shots: Entities<Shot>,
    /// One for each seat, in order.
    pub players: Entities<Player>,
    pub gifts: Entities<Gift>,
    #[replicate(predict = all)]
    pub food: Food,
    pub ring: Ring,
}

/// A seat's line in the ranking. Everyone sees it, even while its fighter hides.
#[derive(Debug, Clone, Copy, PartialEq, Replicate)]
pub struct Player {
    pub seat: Seat,
    pub xp: u16,
    pub kills: u8,
    /// Where it finished, from 1. Zero while it stands.
    pub place: u8,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Replicate)]
pub struct Fighter {
    #[replicate(owner)]
    pub seat: Seat,
    #[replicate(precision = 1.0 / 128.0)]
    pub position: Vec2,
    /// From dashes and blows, in metres a second. It fades, and walking is added to it.
    #[replicate(precision = 1.0 / 16.0, audience = owner)]
    pub push: Vec2,
    #[replicate(angle = 64)]
    pub facing: f32,
    #[replicate(precision = 1.0 / 64.0)]
    pub radius: f32,
    pub health: u16,
    /// Its level's, and its charm's share on top.
    pub full_health: u16,
    #[replicate(audience = owner)]
    pub xp: u16,
    /// From 1.
    pub level: u8,
    /// When its last strike began, or zero.
    pub struck: Tick,
    /// When it last lost health, or zero.
    pub hurt: Tick,
    /// Who last hit it, or its own seat.
    #[replicate(audience = server)]
    pub attacker: Seat,
    #[replicate(audience = server)]
    pub attacked: Tick,
    /// Whether only those next to it see it.
    pub hidden: bool,
    /// A bush does not hide it before this.
    #[replicate(audience = owner)]
    pub exposed_until: Tick,
    /// The bits of [`aura`](crate::aura).
    pub aura: u8,
    pub flash: Option<Flash>,
    #[replicate(audience = owner)]
    pub skills: [Slot; SKILL_SLOTS],
    #[replicate(audience = owner)]
    pub offer: Offer,
    /// Its own skills that are under way.
    #[replicate(audience = owner)]
    pub actions: Actions,
    /// What others' skills are doing to it. Kept apart, it cannot crowd out its own.
    #[replicate(audience = owner)]
    pub suffered: Actions,
    /// What its bot last decided on.
    #[replicate(audience = server)]
    pub intent: u16,
}

/// The newest cue of the actions on a fighter. It is state, not an event, so that a prediction shows it at once.
#[derive(Debug, Clone, Copy, PartialEq, Replicate)]
pub struct Flash {
    pub cue: Cue,
    pub began: Tick,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Replicate)]
pub struct Slot {
    /// An index of the content's skills.
    pub skill: u8,
    /// From 1. Zero if the slot is empty.
    pub rank: u8,
    pub ready: Tick,
}

/// The skills that a fighter may choose among.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Replicate)]
pub struct Offer {
    pub skills: [u8; OFFERED],
    /// How many of `skills` are on offer.
    pub count: u8,
    /// Choices that it has earned and not made, this one included.
    pub owed: u8,
    /// Whether the last input chose. A held choice counts once.
    pub held: bool,
}

impl Offer {
    /// The skills that are on offer.
    pub(crate) fn cards(self) -> impl Iterator<Item = u8> {
        self.skills.into_iter().take(self.count.into())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Replicate)]
pub struct Shot {
    #[replicate(owner)]
    pub seat: Seat,
    pub kind: ShotKind,
    #[replicate(precision = 1.0 / 128.0)]
    pub position: Vec2,
    #[replicate(angle = 256)]
    pub heading: f32,
    /// When it was thrown or, once it has burst, when it did.
    pub since: Tick,
    /// It stays for a moment after bursting, for views to draw that.
    pub burst: bool,
    #[replicate(audience = server)]
    pub on_hit: Option<Action>,
}

/// A skill that lies on the ground.
#[derive(Debug, Clone, Copy, PartialEq, Replicate)]
pub struct Gift {
    #[replicate(precision = 1.0 / 16.0)]
    pub position: Vec2,
    pub skill: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Replicate)]
pub struct Circle {
    pub centre: Vec2,
    pub radius: f32,
}

/// It hurts to be outside.
#[derive(Debug, Clone, Copy, PartialEq, Replicate)]
pub struct Ring {
    #[replicate(precision = 1.0 / 1024.0)]
    pub now: Circle,
    /// What it shrinks to, from `begins` until `ends`.
    #[replicate(precision = 1.0 / 1024.0, interpolate = step)]
    pub next: Circle,
    pub begins: Tick,
    pub ends: Tick,
    /// An index of the content's stages.
    pub stage: u8,
}

impl World {
    pub fn fighter(&self, seat: Seat) -> Option<&Fighter> {
        self.fighters.values().find(|fighter| fighter.seat == seat)
    }

    pub fn fighter_mut(&mut self, seat: Seat) -> Option<&mut Fighter> {
        self.fighters.values_mut().find(|fighter| fighter.seat == seat)
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.values().nth(seat.index())
    }

    /// The seats that are sent a fighter. Those that are out get every one, since their cameras may follow any.
    pub fn audience_of(&self, fighter: &Fighter, content: &Content) -> Seats {
        if !fighter.hidden {
            return Seats::ALL;
        }
        let near = self.fighters.values().filter(|other| other.sees(fighter, content));
        let out = self.players.values().filter(|player| player.place > 0);
        near.map(|other| other.seat).chain(out.map(|player| player.seat)).collect()
    }

    /// The nearest fighter that `me` sees, with no more than `range` between their edges.
    pub(crate) fn nearest_seen(&self, me: &Fighter, range: f32, content: &Content) -> Option<&Fighter> {
        let mut nearest = None;
        let mut least = f32::MAX;
        for other in self.fighters.values() {
            let distance = other.position.distance_squared(me.position);
            if distance < least
                && other.seat != me.seat
                && me.is_within(range, other)
                && me.sees(other, content)
            {
                (nearest, least) = (Some(other), distance);
            }
        }
        nearest
    }
}

impl Fighter {
    pub fn sees(&self, other: &Self, content: &Content) -> bool {
        !other.hidden || self.is_within(content.rules.hiding.noticed_within, other)
    }

    pub fn grade<'a>(&self, content: &'a Content) -> &'a Level {
        let levels = &content.rules.levels;
        &levels[usize::from(self.level).clamp(1, levels.len()) - 1]
    }

    /// How fast it walks when no action is on it.
    #[inline]
    pub fn base_speed(&self, setup: &Setup<Brawl>) -> f32 {
        self.grade(setup.content()).speed * (1.0 + f32::from(Charm::of(self.seat, setup).speed) * 0.01)
    }

    pub fn health_share(&self) -> f32 {
        f32::from(self.health) / f32::from(self.full_health)
    }

    /// Whether no more than `gap` lies between their edges.
    #[inline]
    pub(crate) fn is_within(&self, gap: f32, other: &Self) -> bool {
        other.touches(self.position, self.radius + gap)
    }

    #[inline]
    pub(crate) fn touches(&self, centre: Vec2, radius: f32) -> bool {
        let reach = self.radius + radius;
        self.position.distance_squared(centre) <= reach * reach
    }

    pub(crate) fn modifiers<'a>(&'a self, content: &'a Content) -> Modifiers<'a, Brawl> {
        Modifiers::of_actions(&content.abilities, &self.actions).with(&self.suffered)
    }
}

impl Circle {
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        point.distance_squared(self.centre) < self.radius * self.radius
    }
}

/// The unit vector of an angle, which grows from `+x` towards `+y`.
#[inline]
pub fn along(angle: f32) -> Vec2 {
    let (sin, cos) = math::sin_cos(angle);
    vec2(cos, sin)
}

#[inline]
pub fn angle_of(direction: Vec2) -> f32 {
    math::atan2(direction.y, direction.x)
}
