//! What works a client's controls.

use std::time::Duration;

use fastrand::Rng;
use matchlock::{Game, Moment, Schema, Seat, Seats, Tick};
use matchlock_client::{Autopilot, Client};
use matchlock_core::Image;
use mechs::{Mechs, World};

use super::link::Link;
use super::mate::{Mate, Spare};
use crate::hosting::games::arena::Input;

/// A light pilot looks at the world once in so many ticks.
const LOOK_EVERY: u32 = 4;

pub trait Pilot<G: Game> {
    /// `number` is the player's.
    fn new(number: usize) -> Self;

    /// Sets the controls before an update. `spare` is working space.
    fn steer(&mut self, client: &mut Client<G, Link>, now: Duration, spare: &mut Image);

    /// What a seat has dealt, as far as the pilot has seen.
    fn damage(&self, _seat: Seat) -> u32 {
        0
    }

    /// The other seats that it plays, if it can.
    fn mates(&mut self) -> Option<&mut Vec<Mate>> {
        None
    }
}

/// Arena-12's input is noise.
pub struct Fidget(Rng);

impl<G: Game<Input = Input>> Pilot<G> for Fidget {
    fn new(number: usize) -> Self {
        Self(Rng::with_seed(number as u64))
    }

    fn steer(&mut self, client: &mut Client<G, Link>, _: Duration, _: &mut Image) {
        client.set_input(Input::random(&mut self.0));
    }
}

impl Pilot<Mechs> for Autopilot<Mechs> {
    fn new(_: usize) -> Self {
        Self::default()
    }

    fn steer(&mut self, client: &mut Client<Mechs, Link>, now: Duration, _: &mut Image) {
        self.drive(client, now);
    }

    fn damage(&self, seat: Seat) -> u32 {
        damage(self.world(), seat)
    }
}

/// Mechs' own bot, on every tick, for a client that neither predicts nor interpolates. It plays by a recent snapshot,
/// in which it moves its own mech on and turns its turret.
pub struct LightPilot {
    world: World,
    next_look: Tick,
    mates: Vec<Mate>,
    spare: Spare,
}

impl Pilot<Mechs> for LightPilot {
    fn new(_: usize) -> Self {
        Self { world: Schema::blank(), next_look: Tick(0), mates: Vec::new(), spare: Spare::default() }
    }

    fn steer(&mut self, client: &mut Client<Mechs, Link>, now: Duration, spare: &mut Image) {
        let Some((setup, welcome)) =
            client.setup().zip(client.welcome()).filter(|_| client.is_input_due(now))
        else {
            return;
        };
        let (tick, seat, mut ticks_ahead) = (client.next_input_tick(now), welcome.seat, 1);
        if tick >= self.next_look {
            ticks_ahead = tick.since(client.received(spare) + 1);
            self.look(spare, seat);
            // The seats of a match take turns.
            self.next_look = tick + (LOOK_EVERY - (tick.0 + u32::from(seat.0)) % LOOK_EVERY);
        }
        let mut play = |seat| decide(&mut self.world, seat, setup.at(tick), ticks_ahead).unwrap_or_default();
        for mate in &mut self.mates {
            mate.update(client.schema(), (tick, play(mate.seat)), now, &mut self.spare);
        }
        let input = play(seat);
        client.set_input(input);
    }

    fn damage(&self, seat: Seat) -> u32 {
        damage(&self.world, seat) + self.mates.iter().map(|mate| damage(&self.world, mate.seat)).sum::<u32>()
    }

    fn mates(&mut self) -> Option<&mut Vec<Mate>> {
        Some(&mut self.mates)
    }
}

impl LightPilot {
    /// Takes a snapshot's world, but keeps each bot's memory and aim.
    fn look(&mut self, snapshot: &Image, seat: Seat) {
        let mates: Seats = self.mates.iter().map(|mate| mate.seat).collect();
        let played =
            self.world.mechs.iter().filter(|(_, mech)| mech.seat == seat || mates.contains(mech.seat));
        let before: Vec<_> =
            played.map(|(id, mech)| (id, mech.mind, mech.turret_yaw, mech.turret_pitch)).collect();
        snapshot.restore(&mut self.world);
        for (id, mind, yaw, pitch) in before {
            if let Some(mech) = self.world.mechs.get_mut(id) {
                (mech.mind, mech.turret_yaw, mech.turret_pitch) = (mind, yaw, pitch);
            }
        }
        // Only its owner is told of a mech's weapons, so a mate pulls the trigger whenever it has its aim.
        let unknown = self.world.mechs.values_mut().filter(|mech| mates.contains(mech.seat));
        unknown.flat_map(|mech| &mut mech.mounts).for_each(|mount| mount.ammo = u8::MAX);
    }
}

fn decide(world: &mut World, seat: Seat, moment: Moment<Mechs>, ticks_ahead: u32) -> Option<mechs::Input> {
    if moment.tick() <= moment.setup().start() {
        return None;
    }
    if let Some(mech) = world.mech_of_mut(seat) {
        mech.position += mech.velocity.with_y(0.0) * moment.dt() * ticks_ahead as f32;
    }
    let input = Mechs::bot(world, seat, &moment)?;
    if let Some(mech) = world.mech_of_mut(seat) {
        (mech.turret_yaw, mech.turret_pitch) = (input.yaw, input.pitch);
    }
    Some(input)
}

fn damage(world: &World, seat: Seat) -> u32 {
    world.pilot(seat).map_or(0, |pilot| pilot.damage)
}
