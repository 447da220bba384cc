//! A game's abilities, as part of its content.

use std::collections::BTreeMap;
use std::fmt;

use matchlock_core::{Problem, Problems, Replicate, advice};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::model::{Ability, Block, CueDescription, Lasting, Op};
use crate::{Action, Blocks, Cue, compile};

/// Names one of the [`Abilities`], for as long as the content is the same.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct AbilityId {
    pub(crate) index: u8,
}

/// Every ability and action of a game. As a field of the content, it is read from the folder of that name: one file
/// for each ability. Call [`check`](Self::check) from the game's own.
pub struct Abilities<B: Blocks> {
    pub(crate) files: BTreeMap<String, Value>,
    pub(crate) abilities: Vec<Ability<B>>,
    pub(crate) actions: BTreeMap<String, Action>,
    pub(crate) program: Vec<Op<B>>,
    pub(crate) cues: Vec<CueDescription>,
    pub(crate) problems: Vec<Problem>,
}

impl<B: Blocks> Abilities<B> {
    /// Adds everything that is wrong in the files. `field` is this value's name in the content.
    pub fn check(&self, field: &str, problems: &mut Problems) {
        self.problems
            .iter()
            .for_each(|Problem { path, cause }| problems.add(format_args!("{field}.{path}"), cause));
    }

    /// The ability whose file has this name.
    pub fn find(&self, name: &str) -> Option<AbilityId> {
        self.iter().find(|(_, id)| id.eq_ignore_ascii_case(name)).map(|(ability, _)| ability)
    }

    /// Adds a problem at `path` unless there is an ability of this name.
    pub fn require(&self, path: impl fmt::Display, name: &str, problems: &mut Problems) {
        if self.find(name).is_none() {
            let known: Vec<_> = self.iter().map(|(_, id)| id).collect();
            problems.add(path, format_args!("names no ability: {}", advice(name, &known)));
        }
    }

    /// The action of this name with its default parameters, to [start](crate::Actions::start) with no machine. There
    /// are none unless the game sets [`Blocks::NAMES_ACTIONS`].
    pub fn action(&self, name: &str) -> Option<Action> {
        self.actions.get(name).copied()
    }

    /// Adds a problem at `path` unless [`action`](Self::action) finds this name.
    pub fn require_action(&self, path: impl fmt::Display, name: &str, problems: &mut Problems) {
        if self.action(name).is_none() {
            let known: Vec<_> = self.actions.keys().map(String::as_str).collect();
            problems.add(path, format_args!("names no action: {}", advice(name, &known)));
        }
    }

    /// Each ability, with its file's name.
    pub fn iter(&self) -> impl Iterator<Item = (AbilityId, &str)> {
        (0..=u8::MAX).zip(&self.abilities).map(|(index, ability)| (AbilityId { index }, ability.id.as_str()))
    }

    /// A cue's kind and name, such as `("sound", "thrusters")`.
    pub fn describe(&self, cue: Cue) -> Option<(&str, &str)> {
        self.cues.get(usize::from(cue.index)).map(|cue| (cue.kind, cue.name.as_str()))
    }

    #[inline]
    pub(crate) fn get(&self, id: AbilityId) -> Option<&Ability<B>> {
        self.abilities.get(usize::from(id.index))
    }
}

impl<B: Blocks> Block<B> {
    pub(crate) fn lasting_cue(&self) -> Option<u16> {
        if let Self::Lasting(Lasting::Cue(cue)) = self { Some(cue.index) } else { None }
    }
}

impl<B: Blocks> Default for Abilities<B> {
    fn default() -> Self {
        compile::compile(BTreeMap::new())
    }
}

impl<B: Blocks> fmt::Debug for Abilities<B> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.files.keys()).finish()
    }
}

/// Packed content holds the files, which each client compiles again, and what a view needs.
impl<B: Blocks> Serialize for Abilities<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(bound = "")]
        struct Packed<'a, B: Blocks> {
            files: &'a BTreeMap<String, Value>,
            abilities: &'a [Ability<B>],
            cues: &'a [CueDescription],
            /// For each step of the program that holds a cue.
            held_cues: Vec<(usize, u16)>,
        }

        if serializer.is_human_readable() {
            return self.files.serialize(serializer);
        }
        let held = self.program.iter().enumerate().filter_map(|(step, op)| match op {
            Op::Hold { lasting: Lasting::Cue(cue), .. } => Some((step, cue.index)),
            _ => None,
        });
        let Self { files, abilities, cues, .. } = self;
        Packed { files, abilities, cues, held_cues: held.collect() }.serialize(serializer)
    }
}

impl<'de, B: Blocks> Deserialize<'de> for Abilities<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Packed {
            files: BTreeMap<String, Value>,
        }

        Ok(compile::compile(match deserializer.is_human_readable() {
            true => BTreeMap::deserialize(deserializer)?,
            false => Packed::deserialize(deserializer)?.files,
        }))
    }
}
