//! An ability and its states.

use super::blocks::{Named, phrase, words};
use super::{Compiler, Node};
use crate::model::{Ability, Act, Block, Charges, Component, Exit, State, Timer, Trigger};
use crate::{Blocks, Keys};

pub const MAX_STATES: usize = 64;
pub const MAX_EXITS: usize = 16;
/// A machine has a bit for each.
pub const MAX_COMPONENTS: usize = 32;

/// What a state can refer to.
struct Outline<'a> {
    /// The first is the one to start in.
    states: Vec<&'a str>,
    timers: Vec<(&'a str, u32)>,
    has_charges: bool,
    paused: Vec<usize>,
}

impl<'a, B: Blocks> Compiler<'a, B> {
    /// `None` for a file that holds only actions.
    pub(super) fn ability(&mut self, id: &str, file: &Node<'a>) -> Option<Ability<B>> {
        if file.entries().map(|(key, _)| key).eq(["actions"]) {
            return None;
        }
        self.table(file, |keys| {
            let name =
                keys.optional("name").and_then(|name| keys.compiler.text(&name)).unwrap_or(id).to_owned();
            let nodes = keys.states(file);
            let timers = keys.optional("timers").map(|timers| keys.compiler.named(&timers, MAX_STATES));
            let timers = timers
                .into_iter()
                .flatten()
                .map(|(name, time)| (name, keys.compiler.period(&time).unwrap_or(1)));
            let (states, timers) = (nodes.iter().map(|&(name, _)| name).collect(), timers.collect());
            let mut outline = Outline { states, timers, has_charges: false, paused: Vec::new() };
            let charges =
                keys.optional("charges").and_then(|node| keys.compiler.charges(&node, &mut outline));
            let hud = keys.hud(outline.has_charges, None);
            keys.optional("actions");

            let states =
                nodes.iter().enumerate().map(|(index, (_, node))| keys.compiler.state(index, node, &outline));
            let states: Vec<_> = states.collect();
            keys.compiler.check_graph(&states, &nodes, file);
            Some(Ability { id: id.to_owned(), name, hud, charges: charges.unwrap_or_default(), states })
        })
    }

    fn charges(&mut self, node: &Node<'a>, outline: &mut Outline) -> Option<Charges> {
        outline.has_charges = true;
        self.table(node, |keys| {
            let max = keys.required("max").and_then(|max| keys.compiler.count(&max, u8::MAX));
            let recharge = keys.required("recharge").and_then(|time| keys.compiler.period(&time));
            for state in keys.list("paused_in", MAX_STATES) {
                outline.paused.extend(keys.compiler.name(&state, "state", &outline.states));
            }
            Some(Charges { max: max?, recharge: recharge? })
        })
    }

    fn state(&mut self, index: usize, node: &Node<'a>, outline: &Outline) -> State<B> {
        let (hud, timer, cues, exits, components, bot) = Default::default();
        let (name, pauses_recharge) = (outline.states[index].to_owned(), outline.paused.contains(&index));
        let mut state = State { name, hud, timer, pauses_recharge, cues, exits, components, bot };
        self.table(node, |keys| {
            let names: Vec<_> = outline.timers.iter().map(|&(name, _)| name).collect();
            let timer = keys.optional("timer").map(|name| keys.compiler.name(&name, "timer", &names));
            state.timer = timer.map(|index| Timer {
                index: index.unwrap_or(0),
                ticks: index.map_or(1, |index| outline.timers[index].1),
            });
            let exits = keys.list("exits", MAX_EXITS);
            for exit in &exits {
                state.exits.extend(keys.compiler.exit(exit, outline, state.timer));
            }
            for component in keys.list("components", MAX_COMPONENTS) {
                state.components.extend(keys.compiler.component(&component));
            }
            let times = state
                .exits
                .iter()
                .filter_map(|exit| if let Trigger::After(ticks) = exit.trigger { Some(ticks) } else { None });
            let bar =
                state.timer.map(|timer| (timer.ticks, true)).or(times.max().map(|ticks| (ticks, false)));
            // An exit that was refused may be the one that gives a bar its time.
            let stand_in = (state.exits.len() < exits.len()).then_some((1, false));
            state.hud = keys.hud(outline.has_charges, bar.or(stand_in));
            state.bot = keys.optional("bot").and_then(|condition| keys.compiler.condition(&condition));
            Some(())
        });
        state.cues = state.components.iter().map(|component| component.block.lasting_cue()).collect();
        state
    }

    fn exit(&mut self, node: &Node<'a>, outline: &Outline, timer: Option<Timer>) -> Option<Exit<B>> {
        // Where it leads is checked even if its kind is unknown.
        let to = node.get("to").and_then(|to| self.name(&to, "state", &outline.states));
        self.block(node, "on", (&self.kinds.exits, &[]), |keys, named| {
            let (trigger, guard, spends) = (named.read(keys), keys.guard(), keys.flag("spend", ""));
            keys.required("to");
            if spends && !outline.has_charges {
                keys.compiler.refuse(node, "spends a charge, but the ability has no `[charges]`");
            }
            if matches!(trigger, Some(Trigger::Timer)) && timer.is_none() {
                keys.compiler.refuse(node, "waits for a timer, but its state names none with `timer`");
            }
            let mut label = words(node.value, "on", &["to", "if", "spend"]);
            label.extend(node.value.get("if").map(|condition| format!(" if {}", phrase(condition))));
            label.push_str(if spends { ", for a charge" } else { "" });
            Some(Exit { trigger: trigger?, guard, spends, to: to? as u8, label })
        })
    }

    fn component(&mut self, node: &Node<'a>) -> Option<Component<B>> {
        self.block(node, "kind", (&self.kinds.components, &["run"]), |keys, named| {
            let mut ops = Vec::new();
            let block = match named {
                Named::Special(_) => {
                    keys.run(&mut ops).map(|()| Block::Act(Act::Run(keys.compiler.store(ops))))
                }
                kind => kind.read(keys),
            };
            let (guard, every) = (keys.guard(), keys.optional("every"));
            if let (Some(Block::Lasting(_)), Some(every)) = (&block, &every) {
                keys.compiler.refuse(every, "does not suit a component that lasts");
            }
            let every = every.and_then(|every| keys.compiler.period(&every));
            Some(Component {
                block: block?,
                guard,
                every,
                label: words(node.value, "kind", &["if", "lasting"]),
            })
        })
    }
}

impl<'a, B: Blocks> Keys<'_, 'a, B> {
    /// With the one to start in first.
    fn states(&mut self, file: &Node) -> Vec<(&'a str, Node<'a>)> {
        let table = self.required("states");
        let mut states =
            table.as_ref().map(|table| self.compiler.named(table, MAX_STATES)).unwrap_or_default();
        let names: Vec<_> = states.iter().map(|&(name, _)| name).collect();
        match (self.optional("start"), table) {
            (_, Some(table)) if states.is_empty() => {
                self.compiler.refuse(&table, "needs a state, such as `[states.ready]`")
            }
            (Some(start), Some(_)) => {
                let start = self.compiler.name(&start, "state", &names);
                start.into_iter().for_each(|start| states[..=start].rotate_right(1));
            }
            (None, _) if states.len() > 1 => {
                self.compiler.refuse(file, "lacks the key `start`: the state to begin in")
            }
            _ => {}
        }
        states
    }
}
