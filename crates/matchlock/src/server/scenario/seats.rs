//! What each seat does.

use matchlock_core::{Loadout, Seat, advice, shorten};
use matchlock_sim::{Act, Script};

use super::file::Bounds;
use super::input;
use super::node::{Node, Read};
use super::rules::Rules;
use crate::server::values;

const MAX_STEPS: usize = 500;
const HIGHEST_LEVEL: u32 = 1000;

/// Stands for every seat that has no table of its own.
const OTHERS: &str = "others";

pub struct Part {
    pub seat: Seat,
    pub script: Script,
    pub loadout: Option<Loadout>,
}

/// `players` is how many of the seats people can take.
pub fn read(table: Node, players: usize, rules: &dyn Rules, bounds: &Bounds) -> Read<Vec<Part>> {
    let numbers: Vec<_> = (0..players).map(|seat| seat.to_string()).collect();
    let part = |seat: usize, node: Node| {
        node.only(&["plays", "loadout", "steps"])?;
        let steps = node.optional("steps", |list| list.items(MAX_STEPS))?.unwrap_or_default();
        let acts: Vec<_> = steps.into_iter().map(|node| step(node, bounds)).collect::<Read<_>>()?;
        let holds = acts.iter().any(|(_, act)| matches!(act, Act::Hold(_)));
        let plays = node.optional("plays", |node| node.choice(&["bot", "idle"]))?;
        let script = Script { is_idle: plays.map_or(holds, |choice| choice == 1), acts };
        let loadout = node.optional("loadout", |node| loadout(node, rules))?;
        Ok(Part { seat: Seat(seat as u8), script, loadout })
    };
    for entry in table.entries()? {
        if entry.key != OTHERS && !numbers.iter().any(|number| number == entry.key) {
            let hint = advice(entry.key, &[OTHERS]);
            return Err(entry.fault(format_args!("the seats are 0 to {}; else {hint}", players.max(1) - 1)));
        }
    }
    // It is checked even if it stands for no seat.
    table.optional(OTHERS, |node| part(0, node))?;
    let table_of = |number: &String| table.get(number).or(table.get(OTHERS));
    numbers.iter().enumerate().filter_map(|(seat, number)| Some(part(seat, table_of(number)?))).collect()
}

fn step(node: Node, bounds: &Bounds) -> Read<(std::ops::Range<u32>, Act)> {
    node.only(&["at", "for", "hold", "tap", "do"])?;
    let first = bounds.ticks(bounds.moment(node.require("at", "the time at which it begins")?)?);
    let verb = node.one_of(&["hold", "tap", "do"])?;
    let act = match verb.key {
        "do" => [Act::Disconnect, Act::Restart][verb.choice(&["disconnect", "restart"])?].clone(),
        _ => Act::Hold(input::columns(verb, bounds.schema)?),
    };
    let is_instant = verb.key == "tap" || act == Act::Restart;
    let ticks = match node.get("for") {
        Some(time) if is_instant => return Err(time.fault("a tap or a restart takes no time")),
        Some(time) => bounds.ticks(time.parsed(values::moment)?).max(1),
        None if is_instant => 1,
        None => bounds.ticks(bounds.time_limit),
    };
    Ok((first..first + ticks, act))
}

/// An item may have its level after a colon.
fn loadout(table: Node, rules: &dyn Rules) -> Read<Loadout> {
    table.entries()?.into_iter().try_fold(Loadout::new(), |loadout, slot| {
        let text = slot.text()?;
        let (item, level) = text.split_once(':').unwrap_or((text, "1"));
        let level = level.trim().parse().ok().filter(|level| (1..=HIGHEST_LEVEL).contains(level));
        let level =
            level.ok_or_else(|| slot.fault("give an item, or one with its level, as in \"warden:3\""))?;
        if !rules.can_equip(slot.key, item) {
            return Err(
                slot.fault(format_args!("the game has no such slot, or `{}` does not fit it", shorten(item)))
            );
        }
        Ok(loadout.with(slot.key, item, level))
    })
}
