//! The phases of a step, as a server with no map and its witnesses run them.

use matchlock::ability::Action;
use matchlock::math::Vec3;
use matchlock::{Id, Moment, Quorum, Replicate, Seat, Segment, Step, Tick, Traced};

use super::claim::Claim;
use super::hit::Hit;
use super::shot::{self, Blast};
use super::{Pose, flight};
use crate::{Content, Mech, Mechs, Projectile, WeaponKind, World};

/// In metres: how much further than its range a beam's victim may be by the time that the votes are in.
const RANGE_SLACK: f32 = 60.0;

/// What witnesses follow.
#[derive(Debug, Clone, Copy, Replicate)]
pub struct Shot {
    pub(super) seat: Seat,
    pub(super) on_hit: Option<Action>,
    pub(super) path: Path,
}

#[derive(Debug, Clone, Copy, Replicate)]
pub enum Path {
    Beam {
        weapon: WeaponKind,
        #[replicate(precision = 1.0 / 256.0)]
        from: Vec3,
        #[replicate(precision = 1.0 / 256.0)]
        end: Vec3,
    },
    Flight {
        /// The server's own copy, which strikes nothing until the votes say so.
        projectile: Id<Projectile>,
        weapon: WeaponKind,
        flight: Segment,
        launched: Tick,
        target: Option<Id<Mech>>,
    },
    Blast {
        blast: Blast,
    },
}

impl Quorum for Mechs {
    type Pose = Pose;
    type Shot = Shot;
    type Target = Mech;
    type Hit = Hit;

    fn remove_map(content: &mut Content) {
        content.map.blocks.clear();
        content.map.ramps.clear();
    }

    fn pose(world: &World, seat: Seat) -> Option<Pose> {
        world.mech_of(seat).map(|(_, mech)| Pose::of(mech))
    }

    fn place(world: &mut World, seat: Seat, pose: &Pose) {
        world.mech_of_mut(seat).into_iter().for_each(|mech| pose.give(mech));
    }

    fn referee(world: &mut World, step: &mut Step<Self>) {
        super::step(world, step);
    }

    fn trace(
        shot: &mut Shot,
        world: &World,
        step: &mut Step<Self>,
        hit: &mut dyn FnMut(Id<Mech>, u16),
    ) -> Traced {
        let (content, seat) = (step.content(), shot.seat);
        let enemies = world.enemies_of(seat, step.setup());
        match shot.path {
            Path::Beam { weapon, from, end } => {
                let victim =
                    shot::trace_beam(world, seat, (from, end), step).and_then(|contact| contact.mech);
                victim.into_iter().for_each(|victim| hit(victim, content.weapons[weapon].damage));
                Traced::Spent
            }
            Path::Blast { blast } => {
                enemies
                    .filter(|(_, mech)| blast.reaches(mech, content))
                    .for_each(|(id, _)| hit(id, blast.cap()));
                Traced::Spent
            }
            Path::Flight { launched, .. } if launched == step.tick() => Traced::Flying,
            Path::Flight { projectile, weapon, flight, launched, target } => {
                let mut own =
                    Projectile { seat, weapon, flight, launched, target, tracer: None, on_hit: None };
                let Some(contact) = flight::trace(&own, world, step) else {
                    let flies_on = flight::carry_on(&mut own, world, step);
                    shot.path = Path::Flight { projectile, weapon, flight: own.flight, launched, target };
                    return if flies_on { Traced::Flying } else { Traced::Spent };
                };
                let damage = f32::from(content.weapons[weapon].damage);
                for (id, mech) in enemies {
                    let amount = flight::share(&own, contact, (id, mech), content)
                        .map(|share| (damage * share) as u16);
                    amount.filter(|&amount| amount > 0).into_iter().for_each(|amount| hit(id, amount));
                }
                Traced::Landed(contact.at)
            }
        }
    }

    fn check_claim(
        shot: &Shot,
        victim: Id<Mech>,
        amount: u16,
        world: &World,
        moment: &Moment<Self>,
    ) -> Option<Hit> {
        let (content, &Shot { seat: attacker, on_hit, path }) = (moment.content(), shot);
        let at = world.mechs.get(victim)?.middle(content);
        let (weapon, heading) = match path {
            Path::Blast { blast } => {
                return Blast { amount: amount.into(), ..blast }
                    .check(attacker, victim, on_hit, world, moment);
            }
            Path::Beam { weapon, from, .. }
                if from.distance(at) > content.weapons[weapon].range + RANGE_SLACK =>
            {
                return None;
            }
            Path::Beam { weapon, from, end } => (weapon, end - from),
            Path::Flight { weapon, flight, .. } => (weapon, flight.per_tick()),
        };
        let share = f32::from(amount) / f32::from(content.weapons[weapon].damage);
        Claim { attacker, victim, weapon, at, heading: heading.normalize_or_zero(), share, on_hit }
            .check(world, moment)
    }

    fn apply_hit(hit: Hit, world: &mut World, step: &mut Step<Self>) {
        hit.apply(world, step);
    }

    fn land(shot: &Shot, at: Vec3, world: &mut World, step: &mut Step<Self>) {
        if let Path::Flight { projectile, weapon, .. } = shot.path {
            let tracer = world.projectiles.despawn(projectile).and_then(|projectile| projectile.tracer);
            flight::land((shot.seat, weapon), tracer, at, world, step);
        }
    }
}
