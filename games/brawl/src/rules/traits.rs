//! What the lasting parts of a fighter's actions add up to.

use matchlock::Moment;

use crate::blocks::{Component, Stat};
use crate::content::LARGEST_BODY;
use crate::{Brawl, Content, Fighter, aura};

/// How fast a body swells or shrinks, in metres a second.
const SWELLING: f32 = 3.0;
const SMALLEST_BODY: f32 = 0.25;

/// The numbers are factors.
#[derive(Clone, Copy)]
pub struct Traits {
    pub speed: f32,
    pub size: f32,
    pub damage_dealt: f32,
    pub damage_taken: f32,
    pub stunned: bool,
    pub vanished: bool,
    pub warns: bool,
}

impl Traits {
    const PLAIN: Self = Self {
        speed: 1.0,
        size: 1.0,
        damage_dealt: 1.0,
        damage_taken: 1.0,
        stunned: false,
        vanished: false,
        warns: false,
    };

    #[inline]
    pub fn of(fighter: &Fighter, content: &Content) -> Self {
        let is_idle = fighter.actions.is_idle() && fighter.suffered.is_idle();
        if is_idle { Self::PLAIN } else { Self::add_up(fighter, content) }
    }

    /// Whether blows do nothing at all: no damage, no push and no action.
    pub fn blocks(self) -> bool {
        self.damage_taken == 0.0
    }

    /// Sets the fields by which others see them.
    pub fn show(self, fighter: &mut Fighter, moment: &Moment<Brawl>) {
        let content = moment.content();
        let radius = (fighter.grade(content).radius * self.size).clamp(SMALLEST_BODY, LARGEST_BODY);
        let most = SWELLING * moment.dt();
        fighter.radius += (radius - fighter.radius).clamp(-most, most);
        fighter.hidden = moment.tick() >= fighter.exposed_until
            && (self.vanished || content.map.is_in_bush(fighter.position));
        let auras = [
            (aura::FAST, self.speed > 1.0),
            (aura::SLOWED, self.speed < 1.0),
            (aura::STUNNED, self.stunned),
            (aura::SHIELDED, self.damage_taken < 1.0),
            (aura::MIGHTY, self.damage_dealt > 1.0),
            (aura::VANISHED, self.vanished),
        ];
        fighter.aura = auras.into_iter().map(|(bit, holds)| bit * u8::from(holds)).sum();
    }

    fn add_up(fighter: &Fighter, content: &Content) -> Self {
        let modifiers = fighter.modifiers(content);
        let factor = |stat| modifiers.stat(stat, 1.0).clamp(0.0, 10.0);
        Self {
            speed: factor(Stat::Speed),
            size: factor(Stat::Size),
            damage_dealt: factor(Stat::DamageDealt),
            damage_taken: factor(Stat::DamageTaken),
            stunned: modifiers.components().any(|component| matches!(component, Component::Stun)),
            vanished: modifiers.is_hidden(),
            warns: modifiers.components().any(|component| matches!(component, Component::Warn)),
        }
    }
}
