//! What each component does to a mech and its world.

use matchlock::ability::{AreaDamage, Caster, Cue, Impulse, Machine, Senses, Spawn};
use matchlock::math::Vec3;
use matchlock::{Authority, Id, Step};

use crate::blocks::{Component, Condition, Sensors};
use crate::rules::armament::{self, Launch};
use crate::rules::quorum::{Path, Shot};
use crate::rules::shot::Blast;
use crate::rules::{movement, pose};
use crate::{Event, Mech, Mechs, WeaponKind, World, fog};

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// The mech's own ability, which its client predicts.
    Pilot,
    /// Somebody else's, which its client hears of from the server.
    Hit,
}

/// One mech, while components act on it.
pub struct Casting<'a, 'step> {
    pub cause: Cause,
    id: Id<Mech>,
    /// Level. An impulse goes `forward` along it.
    heading: Vec3,
    interrupted: bool,
    world: &'a mut World,
    step: &'a mut Step<'step, Mechs>,
}

impl<'a, 'step> Casting<'a, 'step> {
    pub fn new(
        id: Id<Mech>,
        heading: Vec3,
        cause: Cause,
        world: &'a mut World,
        step: &'a mut Step<'step, Mechs>,
    ) -> Self {
        Self { cause, id, heading, interrupted: false, world, step }
    }

    pub fn mech(&self) -> &Mech {
        self.world.mechs.get(self.id).expect("mechs fall only at the end of a step")
    }

    pub fn mech_mut(&mut self) -> &mut Mech {
        self.world.mechs.get_mut(self.id).expect("mechs fall only at the end of a step")
    }

    /// An interruption waits until here, since a machine is stepped as a copy.
    pub fn finish(mut self) {
        if self.interrupted {
            self.mech_mut().abilities.iter_mut().for_each(Machine::interrupt);
        }
    }

    fn sensors(&self) -> Sensors<'_> {
        Sensors { mech: self.mech(), world: self.world, moment: **self.step }
    }
}

impl Senses<Mechs> for Casting<'_, '_> {
    fn position(&self) -> Vec3 {
        self.sensors().position()
    }

    fn is_on_ground(&self) -> bool {
        self.sensors().is_on_ground()
    }

    fn health(&self) -> f32 {
        self.sensors().health()
    }

    fn has_target(&self) -> bool {
        self.sensors().has_target()
    }

    fn holds(&self, condition: &Condition) -> bool {
        self.sensors().holds(condition)
    }
}

impl Caster<Mechs> for Casting<'_, '_> {
    fn impulse(&mut self, Impulse { forward, up, .. }: Impulse) {
        let push = self.heading * forward + Vec3::Y * up;
        let is_foreign = self.cause == Cause::Hit && self.step.setup().authority() == Authority::Quorum;
        let mech = self.world.mechs.get_mut(self.id).expect("mechs fall only at the end of a step");
        if self.step.is_refereed() {
            pose::allow(mech, push, is_foreign, self.step);
        }
        if !is_foreign {
            movement::push(mech, push);
        }
    }

    fn heal(&mut self, amount: f32) {
        let full = self.mech().full_health(self.step.content());
        if self.step.decides() && self.mech().health > 0 {
            let mech = self.mech_mut();
            mech.health = mech.health.saturating_add(amount.round() as u16).min(full);
        }
    }

    fn area_damage(&mut self, AreaDamage { radius, amount, on_hit, .. }: AreaDamage) {
        if !self.step.decides() {
            return;
        }
        let content = self.step.content();
        let (attacker, centre) = (self.mech().seat, self.mech().middle(content));
        let blast = Blast { centre, heading: self.heading, radius, amount };
        if self.step.is_refereed() {
            let shot = Shot { seat: attacker, on_hit, path: Path::Blast { blast } };
            return self.step.put_to_vote(attacker, &shot, blast.cap(), 0.0);
        }
        for index in 0..self.world.mechs.len() {
            let reached = self.world.mechs.iter().nth(index).filter(|(_, mech)| blast.reaches(mech, content));
            if let Some(hit) =
                reached.and_then(|(victim, _)| blast.check(attacker, victim, on_hit, self.world, self.step))
            {
                hit.apply(self.world, self.step);
            }
        }
    }

    fn teleport(&mut self, to: Vec3) {
        let tick = self.step.tick();
        let mech = self.mech_mut();
        (mech.position, mech.velocity) = (to, Vec3::ZERO);
        mech.teleports = mech.teleports.wrapping_add(1);
        fog::lose(mech, tick);
    }

    fn spawn(&mut self, Spawn { what, turn, on_hit, .. }: Spawn<WeaponKind>) {
        let shooter = self.mech().clone();
        let weapons = &shooter.chassis(self.step.content()).weapons;
        let mount = weapons.iter().position(|&kind| kind == what).unwrap_or(0) as u8;
        armament::fire(self.world, &shooter, Launch { kind: what, mount, turn, on_hit }, self.step);
    }

    fn interrupt(&mut self) {
        self.interrupted = true;
    }

    fn cue(&mut self, cue: Cue) {
        let &Mech { seat, position: at, .. } = self.mech();
        match self.cause {
            Cause::Pilot => self.step.emit_by(seat, Event::Cue { seat, cue, at }),
            Cause::Hit => self.step.emit(Event::Cue { seat, cue, at }),
        }
    }

    fn act(&mut self, Component::Refill: &Component) {
        let content = self.step.content();
        let mech = self.mech_mut();
        let weapons = &mech.chassis(content).weapons;
        for (mount, &kind) in mech.mounts.iter_mut().zip(weapons) {
            (mount.ammo, mount.reloaded) = (content.weapons[kind].magazine, None);
        }
    }
}
