//! The places where the largest mech can stand, and the steps between them.

use std::ops::Index;

use matchlock::collision::{Body, Terrain};
use matchlock::math::{Vec2, Vec3, Vec3Swizzles, max, vec2, vec3};

use crate::Content;

/// Bounds the work for a large map, whose lattice is coarser.
const MOST_COLUMNS: f32 = 128.0;

/// From one column to the next, in radii of the largest mech.
const SPACING: f32 = 1.25;

const AROUND: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

pub type NodeId = u32;

#[derive(Debug)]
pub struct Node {
    pub feet: Vec3,
    /// A mech can walk from here to all eight neighbours, with no drop.
    pub open: bool,
    /// The nodes from which one step leads here. A drop leads one way only.
    pub entrances: Vec<NodeId>,
}

/// A square grid of columns around the origin. A column has a node for each floor, so paths may cross on a bridge.
#[derive(Debug)]
pub struct Lattice {
    body: Body,
    spacing: f32,
    /// Columns are numbered from `-half` to `half` along each axis.
    half: i32,
    columns: Vec<Vec<NodeId>>,
    nodes: Vec<Node>,
}

impl Lattice {
    /// Walks outward from the spawn points with the rules' own collision, so what it finds can really be walked.
    pub fn explore(content: &Content) -> Self {
        let (body, terrain) = (content.largest_body(), content.terrain());
        let spacing = max(body.radius * SPACING, content.map.size / MOST_COLUMNS);
        let half = (content.map.reach(body) / spacing) as i32;
        let columns = vec![Vec::new(); (2 * half as usize + 1).pow(2)];
        let mut lattice = Self { body, spacing, half, columns, nodes: Vec::new() };

        for &spawn in content.map.bases.iter().flat_map(|base| &base.spawns) {
            for offset in AROUND {
                lattice.step(terrain, spawn, offset);
            }
        }
        let mut from = 0;
        while let Some(&Node { feet, .. }) = lattice.nodes.get(from) {
            let mut open = true;
            for offset in AROUND {
                let to = lattice.step(terrain, feet, offset);
                open &= to.is_some_and(|to| lattice.same_floor(lattice[to].feet, feet));
                if let Some(to) = to {
                    lattice.nodes[to as usize].entrances.push(from as NodeId);
                }
            }
            lattice.nodes[from].open = open;
            from += 1;
        }
        lattice
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The nearest node on the same floor, in the column of `feet` or one beside it.
    pub fn nearest(&self, feet: Vec3) -> Option<NodeId> {
        let within = |offset| {
            let nodes = self.column(feet, offset).map_or(&[][..], |(column, _)| &self.columns[column]);
            nodes.iter().copied().filter(|&node| self.same_floor(self[node].feet, feet))
        };
        let distance = |node: &NodeId| self[*node].feet.distance_squared(feet);
        let by_distance = |a: &NodeId, b: &NodeId| distance(a).total_cmp(&distance(b));
        within((0, 0)).min_by(by_distance).or_else(|| AROUND.into_iter().flat_map(within).min_by(by_distance))
    }

    /// The node that a walk to a neighbouring column ends on, which is added if it is new.
    fn step(&mut self, terrain: &Terrain, from: Vec3, offset: (i32, i32)) -> Option<NodeId> {
        let (column, goal) = self.column(from, offset)?;
        let reached = terrain.sweep(self.body, from, goal - from.xz());
        if !reached.xz().abs_diff_eq(goal, 0.05) {
            return None;
        }
        let feet = vec3(goal.x, terrain.ground(self.body, reached), goal.y);
        let level = |&node: &NodeId| (self[node].feet.y - feet.y).abs() <= self.body.step_height;
        let known = self.columns[column].iter().copied().find(level);
        known.or_else(|| {
            let node = self.nodes.len() as NodeId;
            self.nodes.push(Node { feet, open: false, entrances: Vec::with_capacity(AROUND.len()) });
            self.columns[column].push(node);
            Some(node)
        })
    }

    /// The index and the middle of the column at an offset from the one that `feet` stand in.
    fn column(&self, feet: Vec3, offset: (i32, i32)) -> Option<(usize, Vec2)> {
        let place = (feet.xz() / self.spacing).round() + vec2(offset.0 as f32, offset.1 as f32);
        (place.abs().max_element() <= self.half as f32).then(|| {
            let (x, z) = (place.x as i32 + self.half, place.y as i32 + self.half);
            ((z * (2 * self.half + 1) + x) as usize, place * self.spacing)
        })
    }

    /// Whether the steepest ramp could join two points.
    fn same_floor(&self, a: Vec3, b: Vec3) -> bool {
        let run = max(a.xz().distance(b.xz()) / self.body.radius, 1.0);
        (a.y - b.y).abs() <= self.body.step_height * run
    }
}

impl Index<NodeId> for Lattice {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }
}
