//! Which node should hold which lease. Every node comes to the same answer.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// For each lease that a node could hold, how well it suits it. A name begins with its kind, and a `/`.
pub type Bids = BTreeMap<String, u64>;

/// Each goes to one of its highest bidders: the one that has the fewest of that kind.
pub fn divide<'a>(nodes: &[&'a Bids]) -> BTreeMap<&'a str, usize> {
    let leases: BTreeSet<_> = nodes.iter().flat_map(|bids| bids.keys()).map(String::as_str).collect();
    let mut counts = HashMap::<_, u32>::new();
    let award = |lease: &'a str| {
        let kind = lease.split('/').next();
        let rank = |node: usize| Some((Reverse(nodes[node].get(lease)?), counts.get(&(kind, node)), node));
        let (.., owner) = (0..nodes.len()).filter_map(rank).min()?;
        *counts.entry((kind, owner)).or_default() += 1;
        Some((lease, owner))
    };
    leases.into_iter().filter_map(award).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lease_goes_to_a_highest_bidder() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let nodes: Vec<Bids> = (0..random.usize(1..6))
                .map(|_| (0..8).map(|_| (format!("job/{}", random.u8(..12)), random.u64(..3))).collect())
                .collect();
            let shares = divide(&Vec::from_iter(&nodes));
            for (lease, bid) in nodes.iter().flatten() {
                assert!(nodes[shares[lease.as_str()]][lease] >= *bid);
            }
        }
    }

    #[test]
    fn queues_are_spread_evenly_whatever_jobs_a_node_has() {
        let queues: Bids = (0..7).map(|queue| (format!("queue/game/{queue}"), 1)).collect();
        let mut busy = queues.clone();
        busy.extend((0..5).map(|job| (format!("job/{job}"), 1)));
        let shares = divide(&[&busy, &queues, &queues]);
        let count = |node| queues.keys().filter(|queue| shares[queue.as_str()] == node).count();
        assert_eq!([0, 1, 2].map(count), [3, 2, 2]);
    }
}
