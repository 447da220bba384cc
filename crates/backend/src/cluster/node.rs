//! One process, and the work that it takes.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NodeRole {
    Api,
    Matchmaker,
    Social,
    Host,
}

#[derive(Debug, Clone)]
pub struct Node {
    /// New at each start, and positive.
    pub id: i64,
    /// For people. It is the same after a restart.
    pub name: String,
    pub roles: Vec<NodeRole>,
}

impl Node {
    pub fn new(name: &str, roles: &[NodeRole]) -> Self {
        // The system seeds this hasher, and the number need not be secret.
        let id = (RandomState::new().hash_one(name) >> 11).max(1).cast_signed();
        Self { id, name: name.to_owned(), roles: roles.to_vec() }
    }

    pub fn has(&self, role: NodeRole) -> bool {
        self.roles.contains(&role)
    }
}

impl Default for Node {
    fn default() -> Self {
        Self::new("local", &NodeRole::ALL)
    }
}

impl NodeRole {
    pub const ALL: [Self; 4] = [Self::Api, Self::Matchmaker, Self::Social, Self::Host];

    pub fn name(self) -> &'static str {
        match self {
            Self::Api => "api",
            Self::Matchmaker => "matchmaker",
            Self::Social => "social",
            Self::Host => "host",
        }
    }
}

impl fmt::Display for NodeRole {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for NodeRole {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| "give any of `api`, `matchmaker`, `social` and `host`, with commas".to_owned())
    }
}
