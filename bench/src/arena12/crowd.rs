//! One match that is far larger than a packet: 100 seats, and 2,000 of the arena's units that all see each other.

use std::thread::sleep;
use std::time::{Duration, Instant};

use fastrand::Rng;
use matchlock::{Entities, Game, Mode, Moment, Outcome, Replicate, Seat, Setup, Sight, Step};
use matchlock_bench::process::{Cores, Process};

use super::Result;
use super::game::{Input, Unit};
use super::host::Host;
use super::run::{Contender, Counts, warm_up};

pub const SEATS: usize = 100;
const UNITS: usize = 2000;

/// In metres: a seat's news favours the units this close to its own.
const NEAR: f32 = 30.0;

pub struct Crowd;

#[derive(Replicate)]
pub struct World {
    /// The first hundred are the seats' own.
    units: Entities<Unit>,
}

impl Game for Crowd {
    const NAME: &'static str = "crowd";

    type Content = ();
    type World = World;
    type Input = Input;
    type Event = ();

    fn modes(_: &()) -> Vec<Mode> {
        vec![Mode::new("crowd", [SEATS as u8 / 2; 2])]
    }

    fn start(_: &Setup<Self>) -> World {
        let random = &mut Rng::with_seed(0);
        World { units: (0..UNITS).map(|index| Unit::new(Seat(index.min(SEATS) as u8), random)).collect() }
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        let random = &mut Rng::with_seed(step.tick().0.into());
        for unit in world.units.values_mut().filter(|_| step.decides()) {
            unit.walk(random, step.dt());
            unit.change(random);
        }
    }

    /// Each unit is looked at twice a second.
    fn sight(world: &World, sight: &mut Sight<Self>) {
        let turn = sight.tick().0 as usize % 15;
        for (id, unit) in world.units.iter().skip(turn).step_by(15) {
            let own = (0..SEATS as u8).map(Seat).zip(world.units.values());
            let near = own.filter(|(_, own)| own.position.distance_squared(unit.position) < NEAR * NEAR);
            sight.favour(id, near.map(|(seat, _)| seat).collect());
        }
    }

    fn outcome(_: &World, _: &Moment<Self>) -> Option<Outcome> {
        None
    }
}

pub fn measure(time: Duration) -> Result {
    let cores = Cores::find()?;
    let mut host = Host::<true>::start(1, cores.server)?;
    let _clients = Process::start(cores.clients, &format!("crowd-clients {}", host.address), &[])?;
    warm_up(&mut host, SEATS as f64)?;

    let (before, cpu_before, began) = (host.counts()?, host.process().cpu_time()?, Instant::now());
    sleep(time);
    let (after, cpu, elapsed) = (host.counts()?, host.process().cpu_time()? - cpu_before, began.elapsed());
    let gain = |count: fn(&Counts) -> f64| count(&after) - count(&before);
    let (ticks, packets) = (gain(|it| it.match_ticks), gain(|it| it.states));
    println!(
        "| Ticks a second | Late ticks | ms a tick | Packets a client-tick | Bytes a packet | Deltas a packet |"
    );
    println!("|---|---|---|---|---|---|");
    println!(
        "| {:.1} | {} | {:.1} | {:.2} | {:.0} | {:.0} |",
        ticks / elapsed.as_secs_f64(),
        gain(|it| it.late_ticks),
        cpu.as_secs_f64() * 1000.0 / ticks,
        packets / ticks / SEATS as f64,
        gain(|it| it.bytes_sent) / packets,
        gain(|it| it.deltas) / packets,
    );
    let due = elapsed.as_secs_f64() * f64::from(Crowd::TICK_RATE);
    let has_kept_up = ticks >= 0.99 * due && packets >= 0.97 * ticks * SEATS as f64;
    if has_kept_up {
        Ok(())
    } else {
        Err("the host or its clients did not keep up: is the machine busy?".into())
    }
}
