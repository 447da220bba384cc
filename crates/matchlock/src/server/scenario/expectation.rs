//! A claim, and when it must hold.

use std::time::Duration;

use super::claim::Claim;
use super::file::Bounds;
use super::kind::Kind;
use super::node::{Node, Read};

pub struct Expectation {
    pub claim: Claim,
    pub when: When,
    /// In ticks from the match's start. Events are counted from here on.
    pub from: u32,
    /// The whole of it, in words.
    pub text: String,
    pub line: Option<u32>,
}

/// Each is in ticks from the match's start. `None` is the match's end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    At(Option<u32>),
    AlwaysUntil(Option<u32>),
    EventuallyBy(Option<u32>),
}

impl Expectation {
    pub fn read(node: Node, bounds: &Bounds, is_simulated: bool) -> Read<Self> {
        node.only(&["that", "always", "eventually", "at", "from", "until"])?;
        let verb = node.one_of(&["that", "always", "eventually"])?;
        let (end, other) = if verb.key == "that" { ("at", "until") } else { ("until", "at") };
        if let Some(entry) = node.get(other) {
            return Err(entry.fault(format_args!("`{}` goes with `{end}`", verb.key)));
        }
        let time = |key| node.optional(key, |node| bounds.moment(node));
        let (from, last) = (time("from")?, time(end)?);
        if let Some(entry) = node.get("from").filter(|_| last.is_some() && last < from) {
            return Err(entry.fault(format_args!("that is after `{end}`")));
        }
        let tick = last.map(|time| bounds.ticks(time));
        let (when, words) = match verb.key {
            "always" => {
                (When::AlwaysUntil(tick), format!("always{}{}", phrase("from", from), phrase("until", last)))
            }
            "eventually" => (
                When::EventuallyBy(tick),
                format!("eventually{}{}", phrase("from", from), phrase("until", last)),
            ),
            _ => {
                let at = last.map_or("at the end".to_owned(), |time| format!("at {} s", time.as_secs_f64()));
                (When::At(tick), format!("{at}{}", phrase("with the events from", from)))
            }
        };
        let claim = claim(verb, when, bounds, is_simulated)?;
        if let Some(entry) = node.get("from").filter(|_| verb.key == "that" && !claim.reads("events")) {
            return Err(entry.fault("with `that` it only says which events count, and this claim names none"));
        }
        let text = format!("{words}: {}", verb.text()?.split_whitespace().collect::<Vec<_>>().join(" "));
        Ok(Self { claim, when, from: bounds.ticks(from.unwrap_or_default()), text, line: verb.line() })
    }
}

fn claim(node: Node, when: When, bounds: &Bounds, is_simulated: bool) -> Read<Claim> {
    let figures = if is_simulated { ("network", Kind::network(bounds)) } else { ("frames", Kind::frames()) };
    let roots = [
        ("world", Kind::world(bounds)),
        ("start", Kind::world(bounds)),
        ("events", Kind::events(bounds)),
        ("outcome", Kind::outcome(bounds)),
        figures,
    ];
    let claim = Claim::parse(node.text()?, &roots).map_err(|cause| node.fault(cause))?;
    match roots[3..].iter().find(|(root, _)| when != When::At(None) && claim.reads(root)) {
        Some((root, _)) => {
            Err(node.fault(format_args!("`{root}` is known only at the end: use `that`, with no `at`")))
        }
        None => Ok(claim),
    }
}

fn phrase(words: &str, time: Option<Duration>) -> String {
    time.map(|time| format!(" {words} {} s", time.as_secs_f64())).unwrap_or_default()
}
