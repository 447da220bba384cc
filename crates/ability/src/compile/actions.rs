//! Actions. Each call is expanded with its parameters, so that nothing is left to look up during a match.

use std::collections::BTreeMap;

use matchlock_core::advice;

use super::blocks::Named;
use super::{Call, Compiler, Node};
use crate::model::{Act, Block, Lasting, Op};
use crate::{Action, Blocks, Keys};

const MAX_ACTIONS: usize = 256;
const MAX_PARAMETERS: usize = 16;
const MAX_STEPS: usize = 64;
const MAX_REPEATS: u8 = 64;
const MAX_NESTING: usize = 16;
const MAX_HITS: usize = 2;

/// Of all steps and conditions together, each copy counted. A step makes three operations at most, and a place must fit in 16 bits.
const MAX_EXPANDED: usize = 16_000;

impl<'a, B: Blocks> Compiler<'a, B> {
    pub(super) fn declare_actions(&mut self, file: &Node<'a>) {
        for (name, action) in
            file.get("actions").map(|node| self.named(&node, MAX_ACTIONS)).unwrap_or_default()
        {
            if let Some(other) = self.actions.insert(name, action.clone()) {
                let file = other.path.split('.').next().unwrap_or_default();
                self.refuse(
                    &action,
                    format_args!("has the name of an action in `{file}`: all files share their actions"),
                );
            }
        }
    }

    /// Reads each action with its own defaults, so that one which nothing runs yet is checked too.
    /// They stay in the program only for a game that starts them by name.
    pub(super) fn read_actions(&mut self) -> BTreeMap<String, Action> {
        let mut named = BTreeMap::new();
        for (name, action) in self.actions.clone() {
            let mut ops = Vec::new();
            self.expand(name, &action, BTreeMap::new(), &mut ops);
            // Its end takes a place in the program, even if it has no steps.
            if B::NAMES_ACTIONS && self.count_copy(&action) {
                named.insert(name.to_owned(), self.store(ops));
            }
        }
        if !B::NAMES_ACTIONS {
            self.expanded = if self.expanded > MAX_EXPANDED { self.expanded } else { 0 };
            self.program.clear();
            self.cues.clear();
        }
        named
    }

    /// Compiles what runs on a hit: an action's name, or a table with `action` and `with`.
    pub fn call(&mut self, node: &Node<'a>) -> Option<Action> {
        if self.hits >= MAX_HITS {
            self.refuse(
                node,
                format_args!("follows more than {MAX_HITS} hits in a row, and each can strike many units"),
            );
            return None;
        }
        let mut ops = Vec::new();
        self.hits += 1;
        let read = match node.value.is_string() {
            true => self.inline(node, None, &mut ops),
            false => self.table(node, |keys| keys.run(&mut ops)),
        };
        self.hits -= 1;
        read.map(|()| self.store(ops))
    }

    pub(super) fn store(&mut self, ops: Vec<Op<B>>) -> Action {
        let step = self.program.len() as u16;
        self.program.extend(ops.into_iter().chain([Op::End]));
        Action { step }
    }

    fn inline(&mut self, name: &Node<'a>, with: Option<Node<'a>>, ops: &mut Vec<Op<B>>) -> Option<()> {
        let names: Vec<_> = self.actions.keys().copied().collect();
        let called = names[self.name(name, "action", &names)?];
        if let Some(first) = self.calls.iter().position(|call| call.name == called) {
            let ring: Vec<_> = self.calls[first..].iter().map(|call| call.name).chain([called]).collect();
            self.refuse(
                name,
                format_args!("makes actions call each other without end: {}", ring.join(" → ")),
            );
            return None;
        }
        if self.calls.len() >= MAX_NESTING {
            self.refuse(name, format_args!("lies more than {MAX_NESTING} actions deep"));
            return None;
        }
        let given = with.map(|with| self.named(&with, MAX_PARAMETERS)).unwrap_or_default();
        let given =
            given.into_iter().filter_map(|(key, node)| Some((key, (self.resolve(node.clone())?, node))));
        let (given, action) = (given.collect(), self.actions[called].clone());
        self.expand(called, &action, given, ops)
    }

    /// `given` holds each parameter's value, and the place where it is given.
    fn expand(
        &mut self,
        name: &'a str,
        action: &Node<'a>,
        given: BTreeMap<&'a str, (Node<'a>, Node<'a>)>,
        ops: &mut Vec<Op<B>>,
    ) -> Option<()> {
        let (defaults, steps) =
            self.table(action, |keys| Some((keys.optional("parameters"), keys.required("steps"))))?;
        let defaults = defaults.map(|defaults| self.named(&defaults, MAX_PARAMETERS));
        let mut arguments: BTreeMap<_, _> = defaults.into_iter().flatten().collect();
        let known: Vec<_> = arguments.keys().copied().collect();
        for (key, (value, place)) in given {
            if arguments.insert(key, value).is_none() {
                self.refuse(&place, format_args!("is no parameter of `{name}`: {}", advice(key, &known)));
            }
        }
        let steps = self.list(&Node { scope: Some(self.calls.len()), ..steps? }, MAX_STEPS);
        self.calls.push(Call { name, arguments });
        steps.iter().for_each(|step| self.step(step, ops));
        self.calls.pop();
        Some(())
    }

    /// Counts one more step or condition, and says whether there is room for it.
    pub(super) fn count_copy(&mut self, node: &Node) -> bool {
        self.expanded += 1;
        if self.expanded == MAX_EXPANDED + 1 {
            self.refuse(node, format_args!("takes the actions past {MAX_EXPANDED} steps, each copy counted"));
        }
        self.expanded <= MAX_EXPANDED
    }

    /// Copies of a step that differ only in numbers and times are one thing. With another name, such as another stat's,
    /// a copy is another.
    fn origin(&mut self, step: &Node<'a>) -> usize {
        let keys = step.entries().filter(|&(key, _)| key != "if");
        let texts = keys.filter_map(|(_, value)| self.resolve(value)?.value.as_str());
        let names =
            texts.filter(|text| !text.starts_with(|first: char| first.is_ascii_digit() || first == '.'));
        let (key, next) = ((step.path.clone(), names.collect()), self.origins.len());
        *self.origins.entry(key).or_insert(next)
    }

    fn step(&mut self, node: &Node<'a>, ops: &mut Vec<Op<B>>) {
        let times = node.get("repeat").and_then(|times| self.resolve(times));
        for _ in 0..times.and_then(|times| self.count(&times, MAX_REPEATS)).unwrap_or(1) {
            if !self.count_copy(node) {
                return;
            }
            self.block(node, "kind", (&self.kinds.components, &["run", "wait"]), |keys, named| {
                keys.optional("repeat");
                let (guard, mut own) = (keys.guard(), Vec::new());
                keys.step(&named, node, &mut own);
                ops.extend(guard.0.map(|condition| Op::Unless(condition, own.len())).into_iter().chain(own));
                Some(())
            });
        }
    }
}

impl<'a, B: Blocks> Keys<'_, 'a, B> {
    /// Reads `action` and `with`, and adds that action's steps.
    pub(super) fn run(&mut self, ops: &mut Vec<Op<B>>) -> Option<()> {
        let (name, with) = (self.required("action"), self.optional("with"));
        self.compiler.inline(&name?, with, ops)
    }

    fn step(&mut self, named: &Named<B, Block<B>>, node: &Node<'a>, ops: &mut Vec<Op<B>>) -> Option<()> {
        match named {
            Named::Special("run") => self.run(ops)?,
            Named::Special(_) => {
                ops.extend(Some(self.time("time", "")).filter(|&ticks| ticks > 0).map(Op::Wait))
            }
            Named::Kind(_) => match (named.read(self), self.optional("for")) {
                (
                    Some(Block::Act(Act::SetAnchor | Act::Teleport) | Block::Lasting(Lasting::Shield { .. })),
                    _,
                ) if self.compiler.hits > 0 => {
                    self.compiler.refuse(
                        node,
                        "cannot run on a hit: anchors and shields belong to a unit's own ability",
                    );
                }
                (Some(Block::Act(act)), None) => ops.push(Op::Do(act)),
                (Some(Block::Lasting(lasting)), Some(time)) => {
                    let (ticks, origin) = (self.compiler.period(&time)?, self.compiler.origin(node));
                    ops.push(Op::Hold { lasting, ticks, origin });
                }
                (Some(Block::Act(_)), Some(time)) => {
                    self.compiler.refuse(&time, "does not suit what acts at once")
                }
                (Some(Block::Lasting(_)), None) => {
                    self.compiler.refuse(node, "lasts, so in an action it needs `for`: a time")
                }
                (None, _) => {}
            },
        }
        Some(())
    }
}
