//! Whom a bot fights, where it aims and when it fires.

use matchlock::Id;
use matchlock::math::{Vec2, Vec3, direction, max, pitch_of, vec3, wrap_angle, yaw_of};

use super::Bot;
use crate::content::Weapon;
use crate::{Input, Mech, Mount};

/// The share of the way to its mark that the aim covers in a tick. Like a hand, it starts fast and trails behind.
const AIM_GAIN: f32 = 0.25;

/// How far the aim wanders off its mark, in radians.
const WOBBLE: f32 = 0.07;

/// The least and the most that the hand trembles in a tick, in radians. The least survives the input's rounding.
const TREMOR: (f32, f32) = (0.002, 0.006);

/// How far a bot with no target looks to each side, in radians.
const GLANCE: f32 = 0.7;

/// A bot fires when its aim is within this many of the target's radii.
const TRIGGER_RADII: f32 = 2.0;

/// It lines up a weapon that is ready within this many seconds.
const LINING_UP: f32 = 0.4;

/// The present target seems this much nearer than it is, so that a bot does not flit between two.
const GRUDGE: f32 = 0.6;

/// The enemy in sight and in range that is nearest, or a little further and more damaged.
pub fn pick_target(bot: &Bot, present: Option<Id<Mech>>) -> Option<Id<Mech>> {
    let range = mounts(bot).map(|(_, weapon)| weapon.range).fold(0.0, max);
    let mut best = (f32::INFINITY, None);
    for (id, enemy) in bot.world.enemies_of(bot.mech.seat, bot.moment.setup()) {
        let distance = enemy.position.distance(bot.mech.position);
        let health = enemy.health_share(bot.content);
        let cost = distance * (1.0 + health) * if present == Some(id) { GRUDGE } else { 1.0 };
        if distance < range && cost < best.0 && bot.sees(enemy) {
            best = (cost, Some(id));
        }
    }
    best.1
}

/// Aims for the hardest-hitting weapon that is about to be ready, and fires each one that the aim suits.
pub fn engage(bot: &Bot, target: &Mech) -> Input {
    let (eye, chest) = (bot.eye(), target.chest(bot.content));
    let distance = eye.distance(chest);
    let soon = bot.moment.after(LINING_UP);
    let usable = |mount: &Mount, weapon: &Weapon| distance < weapon.range && mount.can_fire(soon);
    let aimed = mounts(bot).filter(|(mount, weapon)| usable(mount, weapon) && weapon.homing.is_none());
    let heaviest = aimed.map(|(_, weapon)| weapon).max_by_key(|weapon| weapon.damage);
    let line = heaviest.map_or(chest, |weapon| mark(bot, weapon, target)) - eye;

    let yaw = yaw_of(line) + WOBBLE * bot.drift("yaw", 0.5);
    let mut input = aim(bot, yaw, pitch_of(line) + 0.5 * WOBBLE * bot.drift("pitch", 0.7));
    let pointing = direction(input.yaw, input.pitch);
    let tolerance = TRIGGER_RADII * target.chassis(bot.content).radius;
    for (trigger, (mount, weapon)) in input.triggers.iter_mut().zip(mounts(bot)) {
        let line = mark(bot, weapon, target) - eye;
        let lined_up = weapon.homing.is_some() || line.distance(pointing * line.length()) < tolerance;
        *trigger = usable(mount, weapon) && lined_up;
    }
    input
}

/// Looks about on the march, and fills magazines that run low.
pub fn keep_watch(bot: &Bot, ahead: Vec2) -> Input {
    let yaw = yaw_of(vec3(ahead.x, 0.0, ahead.y)) + GLANCE * bot.drift("glance", 1.6);
    let reload =
        mounts(bot).any(|(mount, weapon)| mount.reloaded.is_none() && mount.ammo <= weapon.magazine / 2);
    Input { reload, ..aim(bot, yaw, WOBBLE * bot.drift("pitch", 0.7)) }
}

/// Where to point a weapon: ahead of a walking target, and at its legs if a near miss would splash.
fn mark(bot: &Bot, weapon: &Weapon, target: &Mech) -> Vec3 {
    let chest = target.chest(bot.content);
    let Some(speed) = weapon.speed else { return chest };
    let low = weapon.splash_radius.is_some() && target.position.y < bot.eye().y;
    let point = if low { target.position.lerp(chest, 0.3) } else { chest };
    point + target.velocity * (bot.eye().distance(point) / speed)
}

/// Moves the aim part of the way, and never leaves it still.
fn aim(bot: &Bot, yaw: f32, pitch: f32) -> Input {
    let mech = bot.mech;
    let mut random = bot.moment.random(mech.seat, "tremor");
    let fastest = mech.chassis(bot.content).turret_turn_rate.to_radians() * bot.moment.dt();
    let turn = AIM_GAIN * wrap_angle(yaw - mech.turret_yaw);
    let turn = (turn + random.between(TREMOR.0..TREMOR.1).copysign(turn)).clamp(-fastest, fastest);
    let tilt = AIM_GAIN * (pitch - mech.turret_pitch) + random.between(-TREMOR.0..TREMOR.0);
    Input { yaw: wrap_angle(mech.turret_yaw + turn), pitch: mech.turret_pitch + tilt, ..Input::default() }
}

fn mounts<'a>(bot: &Bot<'a>) -> impl Iterator<Item = (&'a Mount, &'a Weapon)> + use<'a> {
    let content = bot.content;
    bot.mech.mounts.iter().zip(bot.mech.chassis(content).weapons.iter().map(|&kind| &content.weapons[kind]))
}
