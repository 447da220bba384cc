//! What it costs to step an ability, over those that Mechs ships.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use matchlock::Tick;
use matchlock::ability::{Caster, Impulse, Machine, Senses};
use matchlock::content::load_dir;
use matchlock::math::Vec3;
use mechs::Mechs;

const UNITS: usize = 1000;
const TICKS: u32 = 3000;

/// It falls for a second after it is thrown, and does nothing else that a game would.
#[derive(Default)]
struct Unit {
    flight: u8,
}

impl Senses<Mechs> for Unit {
    fn position(&self) -> Vec3 {
        Vec3::ZERO
    }

    fn is_on_ground(&self) -> bool {
        self.flight == 0
    }
}

impl Caster<Mechs> for Unit {
    fn impulse(&mut self, impulse: Impulse) {
        self.flight = if impulse.up > 0.0 { 30 } else { self.flight };
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let content =
        load_dir::<Mechs>(Path::new(env!("CARGO_MANIFEST_DIR")).join("../games/mechs/content"))?.content;
    println!("| Ability | ns a step | Allocations | Steps that took an exit |\n|---|---|---|---|");
    for (ability, name) in content.abilities.iter() {
        let machine = Machine::new(&content.abilities, ability, Tick(0));
        let mut units: Vec<_> = (0..UNITS).map(|_| (machine, Unit::default())).collect();
        let (mut random, mut exits, began) = (fastrand::Rng::with_seed(1), 0, Instant::now());
        let allocations = allocation_counter::measure(|| {
            for now in (1..=TICKS).map(Tick) {
                for (machine, unit) in &mut units {
                    unit.flight = unit.flight.saturating_sub(1);
                    machine.step(black_box(&content.abilities), now, random.u8(..30) == 0, unit);
                    exits += u32::from(machine.entered() == now);
                }
            }
        });
        let steps = f64::from(TICKS) * UNITS as f64;
        let (cost, exits) = (began.elapsed().as_secs_f64() * 1e9 / steps, f64::from(exits) * 100.0 / steps);
        println!("| {name} | {cost:.0} | {} | {exits:.1}% |", allocations.count_total);
    }
    Ok(())
}
