//! A game with one version of its content. This is all of a scenario that is compiled for each game.

use std::sync::Arc;

use matchlock_core::{Game, Mode};
use matchlock_sim::{Film, Simulation, SimulationError};

use super::simulated::Staging;

pub trait Rules {
    fn modes(&self) -> Vec<Mode>;

    fn can_equip(&self, slot: &str, item: &str) -> bool;

    fn film(&self, staging: &Staging) -> Result<Film, SimulationError>;
}

pub struct RulesWith<G: Game>(pub Arc<G::Content>);

impl<G: Game> Rules for RulesWith<G> {
    fn modes(&self) -> Vec<Mode> {
        G::modes(&self.0)
    }

    fn can_equip(&self, slot: &str, item: &str) -> bool {
        G::can_equip(&self.0, slot, item)
    }

    fn film(&self, staging: &Staging) -> Result<Film, SimulationError> {
        let Staging { seed, mode, network, check_rollbacks, cheats, parts, .. } = staging;
        let mut simulation = Simulation::<G>::new(self.0.clone())
            .seed(*seed)
            .mode(&mode.name)
            .authority(mode.authority)
            .time_limit(mode.time_limit)
            .network(network.clone())
            .check_rollbacks(*check_rollbacks);
        for &(cheat, count) in cheats {
            simulation = simulation.cheat(cheat, count);
        }
        for part in parts {
            simulation = simulation.script(part.seat, part.script.clone());
            if let Some(loadout) = &part.loadout {
                simulation = simulation.loadout(part.seat, loadout.clone());
            }
        }
        simulation.film()
    }
}
