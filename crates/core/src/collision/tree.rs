//! The broad phase: boxes within boxes, so that a query skips most of the map.

use super::Solid;
use crate::math::Vec3;

/// Testing this many solids costs about as much as one more level would.
const LEAF: usize = 3;

/// Its nodes lie in depth-first order, so a walk needs no stack.
#[derive(Debug, Clone)]
pub struct Tree {
    nodes: Vec<Node>,
    solids: Vec<Solid>,
}

#[derive(Debug, Clone)]
struct Node {
    low: Vec3,
    high: Vec3,
    /// The first node that is not inside this one.
    skip: usize,
    /// Empty except in a leaf.
    solids: std::ops::Range<usize>,
}

impl Tree {
    pub fn new(mut solids: Vec<Solid>) -> Self {
        let mut nodes = Vec::new();
        grow(&mut nodes, &mut solids, 0);
        Self { nodes, solids }
    }

    /// Visits at least every solid whose box `touches` accepts, always in the same order.
    #[inline]
    pub fn visit(&self, touches: impl Fn(Vec3, Vec3) -> bool, mut visit: impl FnMut(&Solid)) {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if touches(node.low, node.high) {
                self.solids[node.solids.clone()].iter().for_each(&mut visit);
                next += 1;
            } else {
                next = node.skip;
            }
        }
    }
}

/// Adds the nodes for `solids`, which start at index `first` of the whole list.
fn grow(nodes: &mut Vec<Node>, solids: &mut [Solid], first: usize) {
    let boxes = solids.iter().map(|solid| (solid.low, solid.high));
    let Some((low, high)) = boxes.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))) else { return };
    let index = nodes.len();
    nodes.push(Node { low, high, skip: 0, solids: first..first });
    if solids.len() <= LEAF {
        nodes[index].solids.end += solids.len();
    } else {
        let axis = (high - low).max_position();
        let middle = |solid: &Solid| solid.low[axis] + solid.high[axis];
        solids.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
        let (near, far) = solids.split_at_mut(solids.len() / 2);
        grow(nodes, near, first);
        grow(nodes, far, first + near.len());
    }
    nodes[index].skip = nodes.len();
}
