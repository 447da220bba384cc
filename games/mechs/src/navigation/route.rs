//! The shortest way to one destination, from everywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use matchlock::math::Vec3;

use super::lattice::{Lattice, NodeId};

/// Costs are whole numbers, which have an order and add up exactly.
const COST_OF_A_METRE: f32 = 100.0;

/// A step beside a wall or a drop counts this many times, which keeps routes in the middle of streets and ramps.
const CRAMPED: f32 = 2.0;

/// Across open ground a bot heads for the node this many steps on, which rounds the lattice's corners.
const LOOK_AHEAD: usize = 4;

#[derive(Debug, Clone, Copy)]
struct Signpost {
    cost: u32,
    /// The node to walk straight at. At the destination it is the node itself.
    next: NodeId,
}

/// A signpost for each node from which the destination can be reached.
#[derive(Debug)]
pub struct Route(Vec<Option<Signpost>>);

impl Route {
    /// Dijkstra's algorithm, backwards from the destination.
    pub fn to(destination: Vec3, lattice: &Lattice) -> Self {
        let mut signposts = vec![None; lattice.len()];
        let mut frontier = BinaryHeap::new();
        if let Some(end) = lattice.nearest(destination) {
            signposts[end as usize] = Some(Signpost { cost: 0, next: end });
            frontier.push(Reverse((0, end)));
        }
        while let Some(Reverse((cost, next))) = frontier.pop() {
            let node = &lattice[next];
            let rate = COST_OF_A_METRE * if node.open { 1.0 } else { CRAMPED };
            for &from in &node.entrances {
                let cost = cost + (lattice[from].feet.distance(node.feet) * rate) as u32;
                let signpost = &mut signposts[from as usize];
                if signpost.is_none_or(|known| cost < known.cost) {
                    *signpost = Some(Signpost { cost, next });
                    frontier.push(Reverse((cost, from)));
                }
            }
        }
        Self(signposts).rounded(lattice)
    }

    /// Points each signpost some steps on, so that a bot reads one and need not follow several.
    fn rounded(self, lattice: &Lattice) -> Self {
        let signposts = (0..).zip(&self.0).map(|(from, &signpost)| {
            let onward =
                |&node: &NodeId| self.waypoint(node).filter(|_| lattice[from].open && lattice[node].open);
            let next = std::iter::successors(self.waypoint(from), onward).take(LOOK_AHEAD).last()?;
            Some(Signpost { next, ..signpost? })
        });
        Self(signposts.collect())
    }

    pub fn distance(&self, from: NodeId) -> Option<f32> {
        Some(self.0[from as usize]?.cost as f32 / COST_OF_A_METRE)
    }

    pub fn waypoint(&self, from: NodeId) -> Option<NodeId> {
        Some(self.0[from as usize]?.next)
    }
}
