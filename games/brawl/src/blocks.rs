//! What the files in `content/abilities/` can name, beside the standard blocks.

use matchlock::ability::{Blocks, Kinds};

use crate::{Brawl, ShotKind};

/// Each is a factor, with a base of 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stat {
    Speed,
    Size,
    DamageDealt,
    DamageTaken,
}

#[derive(Debug)]
pub enum Component {
    Wound(f32),
    Stun,
    Warn,
}

impl Blocks for Brawl {
    type Stat = Stat;
    type Spawnable = ShotKind;
    type Component = Component;
    type Condition = ();

    const STATS: &[(&str, Stat)] = &[
        ("speed", Stat::Speed),
        ("size", Stat::Size),
        ("damage_dealt", Stat::DamageDealt),
        ("damage_taken", Stat::DamageTaken),
    ];
    const SPAWNABLES: &[(&str, ShotKind)] = &ShotKind::NAMED;
    const NAMES_ACTIONS: bool = true;

    fn kinds(kinds: &mut Kinds<Self>) {
        kinds.component(
            "wound",
            "Takes health from the fighter that it runs on. It suits `on_hit`.",
            |keys| {
                Component::Wound(keys.number(
                    "amount",
                    "How much, from a fighter of level 1.",
                    0.0..=10_000.0,
                ))
            },
        );
        kinds.lasting("stun", "The fighter cannot walk, strike or use a skill.", |_| Component::Stun);
        kinds.lasting("warn", "No other skill hides the fighter or replaces its cue.", |_| Component::Warn);
        // These need a machine's memory, a height or a lock, and a fighter has none of them.
        for kind in ["shield", "set_anchor", "teleport", "interrupt", "on_ground", "has_target"] {
            kinds.remove(kind);
        }
    }
}
