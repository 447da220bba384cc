//! The broad phase: boxes within boxes, so that a query skips most of the map.

use super::Solid;
use crate::math::Vec3;

/// Its nodes lie in depth-first order, so a walk needs no stack.
#[derive(Debug, Clone)]
pub struct Tree(Vec<Node>);

#[derive(Debug, Clone)]
struct Node {
    low: Vec3,
    high: Vec3,
    /// The first node that is not inside this one.
    skip: usize,
    /// None except in a leaf.
    solid: Option<Solid>,
}

impl Tree {
    pub fn new(mut solids: Vec<Solid>) -> Self {
        let mut nodes = Vec::new();
        grow(&mut nodes, &mut solids);
        Self(nodes)
    }

    /// Visits every solid whose box `touches` accepts, always in the same order.
    #[inline]
    pub fn visit(&self, touches: impl Fn(Vec3, Vec3) -> bool, mut visit: impl FnMut(&Solid)) {
        let mut next = 0;
        while let Some(node) = self.0.get(next) {
            if touches(node.low, node.high) {
                node.solid.iter().for_each(&mut visit);
                next += 1;
            } else {
                next = node.skip;
            }
        }
    }
}

fn grow(nodes: &mut Vec<Node>, solids: &mut [Solid]) {
    let boxes = solids.iter().map(|solid| (solid.low, solid.high));
    let Some((low, high)) = boxes.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))) else { return };
    let index = nodes.len();
    nodes.push(Node { low, high, skip: 0, solid: None });
    if let [solid] = *solids {
        nodes[index].solid = Some(solid);
    } else {
        let axis = (high - low).max_position();
        let middle = |solid: &Solid| solid.low[axis] + solid.high[axis];
        solids.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
        let (near, far) = solids.split_at_mut(solids.len() / 2);
        grow(nodes, near);
        grow(nodes, far);
    }
    nodes[index].skip = nodes.len();
}
