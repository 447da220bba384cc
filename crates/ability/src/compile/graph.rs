//! What is wrong with the ways between states.

use super::{Compiler, Node};
use crate::Blocks;
use crate::model::{Exit, State, Trigger};

impl<B: Blocks> Compiler<'_, B> {
    pub(super) fn check_graph(&mut self, states: &[State<B>], nodes: &[(&str, Node)], file: &Node) {
        // An exit or a start that could not be read may be the very way that is missing.
        let exits_read = states.iter().zip(nodes).all(|(state, (_, node))| {
            state.exits.len() == node.get("exits").map_or(0, |exits| exits.items().count())
        });
        let start = file.get("start").and_then(|start| start.value.as_str());
        if exits_read && states.first().is_some_and(|first| Some(first.name.as_str()) == start) {
            let reached = ways_from(states, 0, |_, _| true);
            for (_, (_, node)) in reached.iter().zip(nodes).skip(1).filter(|(way, _)| way.is_none()) {
                self.refuse(
                    node,
                    format_args!("is unreachable: no exits lead to it from `{}`", states[0].name),
                );
            }
        }

        let mut reported = vec![false; states.len()];
        for (first, (_, node)) in nodes.iter().enumerate() {
            let Some(ring) = instant_loop(states, first).filter(|_| !reported[first]) else { continue };
            ring.iter().for_each(|&state| reported[state] = true);
            let names: Vec<_> = ring.iter().map(|&state| states[state].name.as_str()).collect();
            let advice = "give one of its exits a time, with `on = \"after\"`";
            self.refuse(
                node,
                format_args!("is in a loop that takes no time, {}: {advice}", names.join(" → ")),
            );
        }
    }
}

/// The states of a way from `first` back to itself that could be taken for ever within one tick.
fn instant_loop<B: Blocks>(states: &[State<B>], first: usize) -> Option<Vec<usize>> {
    let is_instant = |exit: &Exit<B>| {
        matches!(exit.trigger, Trigger::Now | Trigger::After(0) | Trigger::Release | Trigger::Own(_))
    };
    // A timer that has run out stays so until a state without it is entered.
    let within_timer = |state: &State<B>, exit: &Exit<B>| {
        state.timer.is_some_and(|timer| Some(timer) == states[first].timer)
            && (is_instant(exit) || matches!(exit.trigger, Trigger::Timer))
    };
    let ways = [ways_from(states, first, |_, exit| is_instant(exit)), ways_from(states, first, within_timer)];
    let ways = ways.into_iter().find(|ways| ways[first].is_some())?;
    let before = std::iter::successors(ways[first], |&state| ways[state]).take_while(|&state| state != first);
    let mut ring: Vec<_> = [first].into_iter().chain(before).chain([first]).collect();
    ring.reverse();
    Some(ring)
}

/// For each state that `open` exits lead to from `first`, the one before it on the shortest way.
fn ways_from<B: Blocks>(
    states: &[State<B>],
    first: usize,
    open: impl Fn(&State<B>, &Exit<B>) -> bool,
) -> Vec<Option<usize>> {
    let (mut before, mut queue) = (vec![None; states.len()], std::collections::VecDeque::from([first]));
    while let Some(from) = queue.pop_front() {
        for exit in states[from].exits.iter().filter(|exit| open(&states[from], exit)) {
            if before[usize::from(exit.to)].is_none() {
                before[usize::from(exit.to)] = Some(from);
                queue.push_back(exit.to.into());
            }
        }
    }
    before
}
