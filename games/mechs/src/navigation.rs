//! The ways through a map, worked out once from the content, so that a bot only looks its next step up.

mod lattice;
mod route;

use matchlock::math::Vec3;

use crate::Content;
use lattice::{Lattice, NodeId};
use route::Route;

#[derive(Debug)]
pub struct Navigation {
    lattice: Lattice,
    /// One for each of the map's [destinations](crate::content::Map::destinations).
    routes: Vec<Route>,
}

impl Navigation {
    pub fn new(content: &Content) -> Self {
        let lattice = Lattice::explore(content);
        let routes = content.map.destinations().map(|place| Route::to(place, &lattice)).collect();
        Self { lattice, routes }
    }

    /// Where a mech stands, or `None` where the largest mech cannot get close.
    pub fn locate(&self, feet: Vec3) -> Option<Spot<'_>> {
        Some(Spot { navigation: self, node: self.lattice.nearest(feet)? })
    }
}

/// A place on the map that routes lead from.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    navigation: &'a Navigation,
    node: NodeId,
}

impl Spot<'_> {
    /// Whether a mech can step aside in any direction, without meeting a wall or a drop.
    pub fn is_open(self) -> bool {
        self.navigation.lattice[self.node].open
    }

    /// About how many metres the walk to a destination is, if there is a way.
    pub fn distance_to(self, destination: usize) -> Option<f32> {
        self.navigation.routes.get(destination)?.distance(self.node)
    }

    /// The point to walk straight at, on the way to a destination.
    pub fn waypoint_to(self, destination: usize) -> Option<Vec3> {
        let Navigation { lattice, routes } = self.navigation;
        Some(lattice[routes.get(destination)?.waypoint(self.node)?].feet)
    }
}
