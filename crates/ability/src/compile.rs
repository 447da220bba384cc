//! Turns files into abilities. It never stops at a fault, so that a designer sees them all at once.

mod actions;
mod blocks;
mod graph;
mod hud;
mod node;
mod states;
mod values;

use std::collections::BTreeMap;
use std::fmt::Display;

use matchlock_core::Problem;
use serde_json::Value;

pub use self::node::Node;
pub use self::states::{MAX_COMPONENTS, MAX_EXITS, MAX_STATES};
use crate::model::{CueDescription, Op};
use crate::{Abilities, Blocks, Cue, Keys, Kinds};

const MAX_ABILITIES: usize = 255;
const MAX_CUES: usize = 4096;

/// Past this many, no more faults are kept.
const MAX_PROBLEMS: usize = 500;

/// An action that is being expanded.
struct Call<'a> {
    name: &'a str,
    arguments: BTreeMap<&'a str, Node<'a>>,
}

pub struct Compiler<'a, B: Blocks> {
    kinds: &'a Kinds<B>,
    /// Those of every file, by name.
    actions: BTreeMap<&'a str, Node<'a>>,
    /// The innermost is last.
    calls: Vec<Call<'a>>,
    /// How many steps of actions have been read, each copy counted.
    expanded: usize,
    /// How many hits lead to what is being read.
    hits: usize,
    program: Vec<Op<B>>,
    /// The number of each lasting step of the source, by its path and the names in it.
    origins: BTreeMap<(String, Vec<&'a str>), usize>,
    cues: Vec<CueDescription>,
    problems: Vec<Problem>,
}

pub fn compile<B: Blocks>(files: BTreeMap<String, Value>) -> Abilities<B> {
    let kinds = Kinds::of_game();
    let mut compiler = Compiler::new(&kinds);
    let nodes: Vec<_> = files.iter().map(|(name, value)| (name, Node::file(name, value))).collect();
    nodes.iter().for_each(|(_, file)| compiler.declare_actions(file));
    let actions = compiler.read_actions();

    let mut abilities = Vec::new();
    for (name, file) in &nodes {
        match compiler.ability(name, file) {
            Some(_) if abilities.len() == MAX_ABILITIES => {
                compiler.refuse(file, format_args!("is one ability too many: {MAX_ABILITIES} is the most"));
            }
            ability => abilities.extend(ability),
        }
    }
    let Compiler { program, cues, problems, .. } = compiler;
    Abilities { files, abilities, actions, program, cues, problems }
}

impl<'a, B: Blocks> Compiler<'a, B> {
    pub fn new(kinds: &'a Kinds<B>) -> Self {
        let (actions, calls, expanded, hits, program, origins, cues, problems) = Default::default();
        Self { kinds, actions, calls, expanded, hits, program, origins, cues, problems }
    }

    /// An action is read once for each call, and its faults are listed once.
    pub fn refuse(&mut self, node: &Node, cause: impl Display) {
        let problem = Problem { path: node.path.clone(), cause: cause.to_string() };
        if self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    pub fn cue(&mut self, description: CueDescription) -> Cue {
        let index = self.cues.iter().position(|known| *known == description).unwrap_or(self.cues.len());
        if index == self.cues.len() && index < MAX_CUES {
            self.cues.push(description);
        } else if index == MAX_CUES {
            self.refuse(
                &Node::file("cues", &Value::Null),
                format_args!("are too many: {MAX_CUES} different ones at most"),
            );
        }
        Cue { index: index as u16 }
    }

    /// Reads a table, and refuses the keys that `read` does not ask for.
    fn table<T>(
        &mut self,
        node: &Node<'a>,
        read: impl FnOnce(&mut Keys<'_, 'a, B>) -> Option<T>,
    ) -> Option<T> {
        if !node.value.is_object() {
            return self.mismatch(node, "a table");
        }
        let mut keys = Keys::new(self, Some(node));
        let value = read(&mut keys);
        keys.finish();
        value
    }
}
