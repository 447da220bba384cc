//! Hears the other nodes, and notices when some of their news may be lost.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use matchlock_store::Subscription;
use tokio::time::sleep;

use super::wire::{self, Header};
use super::{bulletins, hear};
use crate::cluster::living;
use crate::context::{Context, Tx};

const WATCH_INTERVAL: Duration = Duration::from_secs(1);

/// Three beats.
const SILENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Peers(Mutex<Ledger>);

#[derive(Default)]
struct Ledger {
    /// By node, its last batch and when that came.
    heard: HashMap<i64, (Header, Instant)>,
    /// Those that the last check found in the database, and did not hear.
    unheard: Vec<i64>,
    gaps: u64,
}

impl Peers {
    /// The gaps so far, and the nodes that are unheard now.
    pub fn losses(&self) -> (u64, u64) {
        let ledger = self.ledger();
        (ledger.gaps, ledger.unheard.len() as u64)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    /// Returns whether this node has missed the batch before it.
    fn note(&mut self, header: Header, now: Instant) -> bool {
        let Some((last, _)) = self.heard.insert(header.node, (header, now)) else { return header.number > 0 };
        let has_gap = header.number.checked_sub(1) != Some(last.number);
        self.gaps += u64::from(has_gap);
        has_gap
    }

    /// Returns whether any node may have news that has not come. One that was killed may have died before telling it.
    fn check(&mut self, others: &[i64], now: Instant) -> bool {
        let is_silent = |since: Instant| now.duration_since(since) > SILENCE;
        let is_lost = |&(last, at): &(Header, Instant)| !last.is_last && is_silent(at);
        let was_in_doubt = !self.unheard.is_empty() || self.heard.values().any(is_lost);
        self.heard.retain(|node, &mut (_, at)| others.contains(node) || !is_silent(at));
        self.unheard =
            others.iter().copied().filter(|node| self.heard.get(node).is_none_or(is_lost)).collect();
        was_in_doubt || !self.unheard.is_empty()
    }
}

pub async fn listen(context: Arc<Context>, mut subscription: Subscription) {
    while let Some(envelope) = subscription.next().await {
        let batch = wire::read_batch(envelope.payload());
        let Some((header, news)) = batch.filter(|(header, _)| header.node != context.settings.node.id) else {
            continue;
        };
        if context.news.peers.ledger().note(header, Instant::now()) {
            context.news.doubt.raise();
        }
        news.into_iter().for_each(|news| hear(&context, news));
    }
}

/// The database says whom this node should hear. So it knows of a loss even if it is the other that is cut off.
pub async fn watch(context: Arc<Context>, mut newest_bulletin: i64) {
    loop {
        let began = Instant::now();
        sleep(WATCH_INTERVAL).await;
        let look = move |tx: &Tx| Ok((living(tx)?, bulletins::after(tx, newest_bulletin)?));
        let Ok((mut others, bulletins)) = context.read(look).await else { continue };
        others.retain(|&node| node != context.settings.node.id);
        // What waited for a node that was frozen looks fresh, though the server may have dropped more.
        if context.news.peers.ledger().check(&others, Instant::now()) || began.elapsed() > SILENCE {
            context.news.doubt.raise();
        }
        context.news.doubt.note_checked(context.settings.clock.now());
        for (id, bytes) in bulletins {
            newest_bulletin = id;
            wire::read_item(&bytes).into_iter().for_each(|news| hear(&context, news));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn batch(number: u64) -> Header {
        Header { node: 1, number, is_last: false }
    }

    #[test]
    fn a_missing_number_is_a_gap() {
        let (mut ledger, now) = (Ledger::default(), Instant::now());
        assert_eq!([0, 1, 3, 4].map(|number| ledger.note(batch(number), now)), [false, false, true, false]);
        assert!(ledger.note(Header { node: 2, ..batch(9) }, now), "it began before this node listened");
        assert_eq!(ledger.gaps, 1);
    }

    #[test]
    fn a_silent_node_is_in_doubt_for_as_long_as_it_lives_and_once_more() {
        let (mut ledger, now) = (Ledger::default(), Instant::now());
        ledger.note(batch(0), now);
        assert!(!ledger.check(&[1], now + SILENCE));
        let living: [&[i64]; 4] = [&[1], &[1], &[], &[]];
        assert_eq!(living.map(|others| ledger.check(others, now + SILENCE * 2)), [true, true, true, false]);
        assert!(ledger.check(&[2], now), "one that was never heard");
    }

    #[test]
    fn a_node_that_says_goodbye_leaves_no_doubt_and_is_forgotten() {
        let (mut ledger, now) = (Ledger::default(), Instant::now());
        ledger.note(Header { is_last: true, ..batch(0) }, now);
        assert!(!ledger.check(&[1], now + SILENCE * 2) && !ledger.check(&[], now + SILENCE * 2));
        assert!(ledger.heard.is_empty());
    }
}
