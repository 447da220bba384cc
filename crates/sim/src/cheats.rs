//! Changed clients. They know a game only by its schema, and all in one match collude.

use std::sync::Arc;

use fastrand::Rng;
use matchlock_client::Conduct;
use matchlock_core::{Authority, Claim, Image, Schema, Seat, Seats, Tick};
use matchlock_protocol::quorum::{Shot, Vote};
use matchlock_wire::Scalar;

/// How often a desyncing client changes its world.
const DESYNC_SECONDS: u32 = 15;

/// What a simulated client does wrong.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Cheat {
    /// Under quorum: invents a hit for this share of the cheaters' shots that missed.
    Forge(f64),
    /// Under quorum: denies this share of the hits on cheaters.
    Immortal(f64),
    /// Under quorum: moves at this many times its speed, up to 4.
    Speed(f64),
    /// Under lockstep: changes a number in its world now and then.
    Desync,
    /// Under lockstep: sends no checksums.
    Withhold,
}

impl Cheat {
    pub(crate) fn check(self, authority: Authority) -> Result<(), String> {
        let (needed, is_sound) = match self {
            Self::Forge(share) | Self::Immortal(share) => (Authority::Quorum, share > 0.0 && share <= 1.0),
            Self::Speed(factor) => (Authority::Quorum, factor > 1.0 && factor <= 4.0),
            Self::Desync | Self::Withhold => (Authority::Lockstep, true),
        };
        if authority != needed {
            return Err(format!("that cheat is one of {needed}, and this match is under {authority}"));
        }
        is_sound.then_some(()).ok_or_else(|| {
            "a cheat's share is above 0 and up to 1, and its speed above 1 and up to 4".to_owned()
        })
    }
}

#[derive(Clone)]
pub struct Cheater {
    pub cheat: Cheat,
    pub seat: Seat,
    pub colluders: Seats,
    /// By seat.
    pub teams: Vec<Seats>,
    pub start: Tick,
    pub schema: Arc<Schema>,
}

impl Cheater {
    /// Each unit's id and owner.
    fn units<'a>(&'a self, world: &'a Image) -> impl Iterator<Item = (u32, Seat)> {
        self.schema.units().into_iter().flat_map(move |table| {
            let layout = &self.schema.tables[table].layout;
            world.tables[table].iter().filter_map(|(id, words)| Some((id, Seat(layout.owner(words)?))))
        })
    }
}

impl Conduct for Cheater {
    /// It nudges the first number of the first unit, or else of the first entity of any kind.
    fn tamper(&mut self, tick: Tick, world: &mut Image) -> bool {
        let first = self.start + self.schema.tick_rate + u32::from(self.seat.0);
        let is_due =
            tick >= first && tick.since(first).is_multiple_of(DESYNC_SECONDS * self.schema.tick_rate);
        let mut tables = self.schema.units().into_iter().chain(0..world.tables.len());
        let place = tables.find_map(|table| {
            let mut columns = self.schema.tables[table].layout.columns.iter();
            let column = columns.position(|it| matches!(it.scalar, Scalar::Float(_)) && it.tag.is_none())?;
            (!world.tables[table].ids().is_empty()).then_some((table, column))
        });
        let place = place.filter(|_| self.cheat == Cheat::Desync && is_due);
        place.inspect(|&(table, column)| world.tables[table].row_mut(0)[column] ^= 4).is_some()
    }

    fn sends_checksums(&self) -> bool {
        self.cheat != Cheat::Withhold
    }

    fn extra_steps(&self, tick: Tick) -> u32 {
        let Cheat::Speed(factor) = self.cheat else { return 0 };
        let by = |tick: u32| (f64::from(tick) * (factor - 1.0)) as u32;
        by(tick.0 + 1) - by(tick.0)
    }

    fn vote(&mut self, shot: &Shot, vote: &mut Vote, world: &Image) {
        // Every colluder draws the same.
        let draw = Rng::with_seed(shot.number.into()).f64();
        match self.cheat {
            Cheat::Forge(share)
                if draw < share && self.colluders.contains(shot.shooter) && vote.claims.is_empty() =>
            {
                let enemy =
                    self.units(world).find(|&(_, owner)| !self.teams[shot.shooter.index()].contains(owner));
                vote.claims.extend(enemy.map(|(target, _)| Claim { target, amount: u16::MAX }));
            }
            Cheat::Immortal(share) if draw < share => {
                let is_ours = |target| {
                    self.units(world).any(|(id, owner)| id == target && self.colluders.contains(owner))
                };
                vote.claims.retain(|claim| !is_ours(claim.target));
            }
            _ => {}
        }
    }
}
