//! Plays match after match, and remembers each seat and each record that it was shown.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;

use matchlock_api::play::GetActivity;
use matchlock_api::profile::{GetProfile, MatchRecord, MatchResult};

use crate::player::{Answer, Player};
use crate::terminal::{PRIZE, Server};

pub struct Fighter {
    player: Player,
    /// By id. One has no record if a kill came first.
    matches: BTreeMap<String, Option<MatchRecord>>,
}

impl Fighter {
    pub fn new(server: &Server) -> Self {
        Self { player: Player::new(server), matches: BTreeMap::new() }
    }

    /// One match. `paid` is told if it paid.
    pub fn play(&mut self, admin: &Player, paid: &Sender<()>) -> Answer<()> {
        let player = self.player.beside(admin);
        let seat = player.queue()?;
        let shown = self.matches.entry(seat.match_id.clone()).or_default();
        let (record, saw_result) = player.fight(&seat)?;
        if record.result == MatchResult::Void {
            assert!(!saw_result, "a result was lost with no kill: {record:?}");
        } else {
            paid.send(()).unwrap();
        }
        *shown = Some(record);
        Ok(())
    }

    /// Returns how many of its matches were paid, and how many were void.
    pub fn audit(&self, admin: &Player) -> (usize, usize) {
        let player = self.player.beside(admin);
        player.fight_until_paid();
        assert_eq!(player.call(&GetActivity {}), Default::default());

        let mut void = 0;
        for (id, shown) in &self.matches {
            let record = player.record(id).unwrap().expect("every match is settled");
            assert_eq!(shown.as_ref().unwrap_or(&record), &record);
            let is_void = record.result == MatchResult::Void;
            assert_eq!(player.payments_for(id), if is_void { vec![] } else { vec![PRIZE] }, "{record:?}");
            void += usize::from(is_void);
        }
        player.audited("silver");
        let payments = player.ledger().iter().filter(|entry| entry.reason == "match").count();
        assert_eq!(player.call(&GetProfile {}).public.statistics["matches"], payments as i64);
        (self.matches.len() - void, void)
    }
}
