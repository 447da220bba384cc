//! What the files in `content/abilities/` can name, beside the standard blocks.

use matchlock::Moment;
use matchlock::ability::{Blocks, Kinds, Senses};
use matchlock::math::{Vec3, direction};

use crate::{Mech, Mechs, WeaponKind, World};

/// The cosine of the widest angle between the aim and a target: 10°.
const ON_TARGET: f32 = 0.985;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stat {
    /// In metres a second.
    Speed,
    /// Of each hit that the mech lands.
    DamageDealt,
    /// Of each hit on the mech, before its shields.
    DamageTaken,
    /// In seconds, of each reload that begins.
    ReloadTime,
}

#[derive(Debug)]
pub enum Component {
    Refill,
}

#[derive(Debug)]
pub enum Condition {
    EnemyWithin(f32),
}

impl Blocks for Mechs {
    type Stat = Stat;
    type Spawnable = WeaponKind;
    type Component = Component;
    type Condition = Condition;

    const STATS: &[(&str, Stat)] = &[
        ("speed", Stat::Speed),
        ("damage_dealt", Stat::DamageDealt),
        ("damage_taken", Stat::DamageTaken),
        ("reload_time", Stat::ReloadTime),
    ];
    const SPAWNABLES: &[(&str, WeaponKind)] = &[
        ("beam", WeaponKind::Beam),
        ("shell", WeaponKind::Cannon),
        ("rocket", WeaponKind::Rockets),
        ("missile", WeaponKind::Missiles),
    ];

    fn kinds(kinds: &mut Kinds<Self>) {
        kinds.component("refill", "Fills every magazine at once.", |_| Component::Refill);
        kinds.condition("enemy_within", "An enemy is in plain sight, and this near.", |keys| {
            Condition::EnemyWithin(keys.number("metres", "How near.", 0.0..=2000.0))
        });
    }
}

/// Answers conditions for one mech. Only enemies in plain sight count, so no answer betrays a hidden one.
#[derive(Clone, Copy)]
pub(crate) struct Sensors<'a> {
    pub mech: &'a Mech,
    pub world: &'a World,
    pub moment: Moment<'a, Mechs>,
}

impl Sensors<'_> {
    fn sees_any(&self, wanted: impl Fn(&Mech) -> bool) -> bool {
        let content = self.moment.content();
        let mut enemies = self.world.enemies_of(self.mech.seat, self.moment.setup());
        enemies
            .any(|(_, enemy)| wanted(enemy) && content.is_clear(self.mech.eye(content), enemy.chest(content)))
    }
}

impl Senses<Mechs> for Sensors<'_> {
    fn position(&self) -> Vec3 {
        self.mech.position
    }

    fn is_on_ground(&self) -> bool {
        !self.mech.airborne
    }

    fn health(&self) -> f32 {
        self.mech.health_share(self.moment.content())
    }

    fn has_target(&self) -> bool {
        let content = self.moment.content();
        let (eye, aim) = (self.mech.eye(content), direction(self.mech.turret_yaw, self.mech.turret_pitch));
        self.sees_any(|enemy| {
            (enemy.chest(content) - eye).normalize_or_zero().dot(aim) >= ON_TARGET
                && !enemy.modifiers(content).is_hidden()
        })
    }

    fn holds(&self, &Condition::EnemyWithin(metres): &Condition) -> bool {
        self.sees_any(|enemy| enemy.position.distance(self.mech.position) <= metres)
    }
}
