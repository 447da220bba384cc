//! What works a client's controls.

use std::time::Duration;

use fastrand::Rng;
use matchlock::{Game, Schema, Seat, Tick};
use matchlock_client::{Autopilot, Client};
use matchlock_core::Image;
use mechs::{Mechs, World};

use super::link::Link;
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
}

impl Pilot<Mechs> for LightPilot {
    fn new(_: usize) -> Self {
        Self { world: Schema::blank(), next_look: Tick(0) }
    }

    fn steer(&mut self, client: &mut Client<Mechs, Link>, now: Duration, spare: &mut Image) {
        if client.is_input_due(now) {
            let input = self.decide(client, client.next_input_tick(now), spare);
            client.set_input(input.unwrap_or_default());
        }
    }

    fn damage(&self, seat: Seat) -> u32 {
        damage(&self.world, seat)
    }
}

impl LightPilot {
    fn decide(
        &mut self,
        client: &Client<Mechs, Link>,
        tick: Tick,
        spare: &mut Image,
    ) -> Option<mechs::Input> {
        let (setup, seat) = (client.setup().filter(|setup| tick > setup.start())?, client.welcome()?.seat);
        let (moment, mut ticks_ahead) = (setup.at(tick), 1);
        if tick >= self.next_look {
            ticks_ahead = tick.since(client.received(spare) + 1);
            self.look(spare, seat);
            // The seats of a match take turns.
            self.next_look = tick + (LOOK_EVERY - (tick.0 + u32::from(seat.0)) % LOOK_EVERY);
        }
        if let Some(mech) = self.world.mech_of_mut(seat) {
            mech.position += mech.velocity.with_y(0.0) * moment.dt() * ticks_ahead as f32;
        }
        let input = Mechs::bot(&mut self.world, seat, &moment)?;
        if let Some(mech) = self.world.mech_of_mut(seat) {
            (mech.turret_yaw, mech.turret_pitch) = (input.yaw, input.pitch);
        }
        Some(input)
    }

    /// Takes a snapshot's world, but keeps the bot's memory and aim.
    fn look(&mut self, snapshot: &Image, seat: Seat) {
        let before =
            self.world.mech_of(seat).map(|(id, mech)| (id, mech.mind, mech.turret_yaw, mech.turret_pitch));
        snapshot.restore(&mut self.world);
        if let Some((id, mind, yaw, pitch)) = before
            && let Some(mech) = self.world.mechs.get_mut(id)
        {
            (mech.mind, mech.turret_yaw, mech.turret_pitch) = (mind, yaw, pitch);
        }
    }
}

fn damage(world: &World, seat: Seat) -> u32 {
    world.pilot(seat).map_or(0, |pilot| pilot.damage)
}
