//! Under quorum: traces every shot with the map, on the room's own worlds, and compares that with what the room accepts.

use std::collections::BTreeMap;

use matchlock_core::{Claim, Game, Setup, Tick};
use matchlock_protocol::quorum::Witness;
use matchlock_room::ServerRoom;

pub struct Referee<G: Game> {
    /// Accepted, and not found here.
    pub forged: u64,
    setup: Setup<G>,
    witness: Witness<G>,
    confirmed: u64,
    /// True hits that have not been accepted, by shot and target.
    waiting: BTreeMap<(u32, u32), (Tick, u16)>,
}

impl<G: Game> Referee<G> {
    pub fn new(witness: Witness<G>, setup: Setup<G>) -> Self {
        Self { forged: 0, setup, witness, confirmed: 0, waiting: BTreeMap::new() }
    }

    /// Takes the step that the room has just run.
    pub fn observe(&mut self, room: &ServerRoom<G>) {
        let Some((docket, accepted)) = room.proceedings() else { return };
        for (shot, Claim { target, amount }) in accepted {
            match self.waiting.remove(&(shot.number, target)) {
                Some((_, true_amount)) if amount <= true_amount => self.confirmed += 1,
                _ => self.forged += 1,
            }
        }
        self.witness.observe(docket, &self.setup, |shot, vote| {
            self.waiting.extend(
                vote.claims.iter().map(|claim| ((shot.number, claim.target), (docket.tick, claim.amount))),
            );
        });
    }

    /// The true hits, and the share of them that was accepted. Those that were still within their second at the end
    /// are left out.
    pub fn confirmed(&self, end: Tick) -> (u64, Option<f64>) {
        let missed =
            self.waiting.values().filter(|&&(tick, _)| end.since(tick) > G::TICK_RATE).count() as u64;
        let all = self.confirmed + missed;
        (all, (all > 0).then(|| self.confirmed as f64 / all as f64))
    }
}
