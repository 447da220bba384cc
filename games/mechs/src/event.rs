//! Things that pass.

use matchlock::ability::Cue;
use matchlock::math::Vec3;
use matchlock::{Id, Replicate, Seat, Team};

use crate::{Beacon, Mech, WeaponKind};

#[derive(Debug, Clone, Copy, PartialEq, Replicate)]
pub enum Event {
    /// A mech took damage.
    Hit {
        attacker: Seat,
        victim: Seat,
        amount: u16,
        critical: bool,
        #[replicate(precision = 0.25)]
        at: Vec3,
        /// The yaw that the shot came from. It is too coarse to aim by.
        #[replicate(angle = 16)]
        bearing: f32,
    },
    /// An instant weapon fired. The shooter predicts it, with the mech that it expects to `hit`.
    Beam {
        seat: Seat,
        mount: u8,
        hit: Option<Id<Mech>>,
        /// The shooter's eye.
        #[replicate(precision = 0.25)]
        from: Vec3,
        #[replicate(precision = 0.25)]
        to: Vec3,
    },
    /// A projectile left the shooter's eye. The shooter predicts it.
    Shot {
        seat: Seat,
        mount: u8,
        weapon: WeaponKind,
        #[replicate(precision = 0.25)]
        from: Vec3,
    },
    /// A projectile struck the map or a mech. It is an explosion if the weapon has a `splash_radius`.
    Impact {
        seat: Seat,
        weapon: WeaponKind,
        #[replicate(precision = 0.25)]
        at: Vec3,
    },
    /// A mech blew up.
    Kill {
        attacker: Seat,
        victim: Seat,
        /// None for an ability's area damage.
        weapon: Option<WeaponKind>,
        /// The middle of its body.
        #[replicate(precision = 0.25)]
        at: Vec3,
    },
    /// An ability asks for a sound, an effect or a shake. Its pilot predicts it.
    Cue {
        seat: Seat,
        cue: Cue,
        /// The mech's feet.
        #[replicate(precision = 0.25)]
        at: Vec3,
    },
    /// A beacon changed hands.
    Capture { beacon: Id<Beacon>, team: Team },
}
