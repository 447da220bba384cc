//! Things that pass.

use matchlock::math::Vec2;
use matchlock::{Replicate, Seat};

#[derive(Debug, Clone, Copy, PartialEq, Replicate)]
pub enum Event {
    /// A fighter used a skill. Its player predicts it.
    Cast {
        seat: Seat,
        skill: u8,
    },
    /// A fighter gained a skill or a rank of one. Its player predicts it, unless it came from a gift.
    Learn {
        seat: Seat,
        skill: u8,
        rank: u8,
    },
    LevelUp {
        seat: Seat,
        level: u8,
    },
    /// A fighter lost health to another, or had it all blocked.
    Hit {
        attacker: Seat,
        victim: Seat,
        amount: u16,
        #[replicate(precision = 0.125)]
        at: Vec2,
    },
    Kill {
        /// Nobody, if the ring did it alone.
        attacker: Option<Seat>,
        victim: Seat,
        /// Where the victim finished.
        place: u8,
        #[replicate(precision = 0.125)]
        at: Vec2,
    },
    /// The ring began to shrink.
    Shrink {
        stage: u8,
    },
}
