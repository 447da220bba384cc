//! What a pilot's controls say.

use matchlock::Replicate;
use matchlock::math::{Vec2, Vec3Swizzles, direction};

use crate::{ABILITY_SLOTS, MOUNTS};

#[derive(Debug, Default, Clone, Copy, PartialEq, Replicate)]
pub struct Input {
    /// Along `yaw`. With `strafe` it is cut to a length of 1, so a diagonal is no faster.
    #[replicate(precision = 1.0 / 32.0, range = -1.0..=1.0)]
    pub forward: f32,
    /// To the right of `yaw`.
    #[replicate(precision = 1.0 / 32.0, range = -1.0..=1.0)]
    pub strafe: f32,
    /// Where to aim, from the mech's eye. Zero faces `-z`, and it grows anticlockwise seen from above.
    #[replicate(angle, noisy)]
    pub yaw: f32,
    /// It grows upward. The turret stops at `rules.pitch_limit`.
    #[replicate(angle, noisy)]
    pub pitch: f32,
    /// One for each mount. A weapon fires for as long as its trigger is held.
    pub triggers: [bool; MOUNTS],
    /// Whether the button of each ability is down.
    pub abilities: [bool; ABILITY_SLOTS],
    /// Reloads every weapon that is not full. An empty one reloads by itself.
    pub reload: bool,
    /// The hangar bay to respawn from. Hold it until the mech arrives.
    pub deploy: Option<u8>,
}

impl Input {
    /// The walk that it asks for, along the world's `x` and `z`, at most 1 long.
    pub fn walk(&self) -> Vec2 {
        let ahead = self.ahead();
        (ahead * self.forward + ahead.perp() * self.strafe).clamp_length_max(1.0)
    }

    /// The same aim, with `forward` and `strafe` set to walk along the world's `x` and `z`.
    #[must_use]
    pub fn walking(self, walk: Vec2) -> Self {
        let ahead = self.ahead();
        let [forward, strafe] = [ahead, ahead.perp()].map(|axis| walk.dot(axis).clamp(-1.0, 1.0));
        Self { forward, strafe, ..self }
    }

    fn ahead(&self) -> Vec2 {
        direction(self.yaw, 0.0).xz()
    }
}
