//! An ability's timeline, on a stand-in for a unit.

use std::fmt;
use std::time::Duration;

use matchlock_core::Tick;
use matchlock_core::math::Vec3;
use serde::Serialize;

use crate::model::{Block, Lasting};
use crate::{Abilities, AbilityId, AreaDamage, Blocks, Caster, Cue, Impulse, Machine, Senses, Spawn};

/// How long a trace goes on after the last press: twice the longest time that a file can name.
const LONGEST_WAIT: Duration = Duration::from_secs(7200);
const MAX_ENTRIES: usize = 500;

/// What happens to the stand-in. It stands on the ground, and the game's own conditions do not hold for it.
#[derive(Debug, Clone)]
pub struct Script {
    pub presses: Vec<Duration>,
    pub interrupts: Vec<Duration>,
    /// How long each press lasts: a tick at least.
    pub hold: Duration,
    /// How long an upward impulse keeps it in the air.
    pub flight: Duration,
    pub health: f32,
    pub has_target: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Timeline {
    entries: Vec<Entry>,
}

#[derive(Debug, Clone, Serialize)]
struct Entry {
    tick: u32,
    seconds: f64,
    /// The active one, after this.
    state: String,
    what: String,
    /// Those that are left. A change has an entry of its own.
    charges: u8,
}

struct StandIn<'a, B: Blocks> {
    abilities: &'a Abilities<B>,
    script: &'a Script,
    now: Tick,
    lands: Tick,
    interrupted: bool,
    state: &'a str,
    charges: u8,
    entries: Vec<Entry>,
}

impl<B: Blocks> Abilities<B> {
    #[doc(hidden)]
    pub fn trace(&self, ability: AbilityId, script: &Script) -> Timeline {
        let last = script.presses.iter().chain(&script.interrupts).max().copied().unwrap_or_default();
        self.trace_for(ability, script, last + script.hold + LONGEST_WAIT)
    }

    #[doc(hidden)]
    pub fn trace_for(&self, ability: AbilityId, script: &Script, length: Duration) -> Timeline {
        let on_ticks = |times: &[Duration]| times.iter().map(|&time| ticks::<B>(time)).collect::<Vec<_>>();
        let (presses, interrupts) = (on_ticks(&script.presses), on_ticks(&script.interrupts));
        let hold = ticks::<B>(script.hold).max(1);
        let states = self.get(ability).map_or(&[][..], |ability| &ability.states);

        let mut machine = Machine::new(self, ability, Tick(0));
        let (now, state) = (Tick(0), machine.state(self));
        let mut unit = StandIn {
            abilities: self,
            script,
            now,
            lands: now,
            interrupted: false,
            state,
            charges: machine.charges(),
            entries: Vec::new(),
        };
        unit.note("start");
        for tick in 0..=ticks::<B>(length) {
            unit.now = Tick(tick);
            if std::mem::take(&mut unit.interrupted) || interrupts.contains(&tick) {
                machine.interrupt();
            }
            let (before, noted) = (machine, unit.entries.len());
            let held = presses.iter().any(|&press| (press..press + hold).contains(&tick));
            machine.step_watched(self, unit.now, held, &mut unit, |unit, exit| {
                unit.state = &states[usize::from(exit.to)].name;
                unit.note(&exit.label);
            });
            if presses.contains(&tick)
                && !unit.entries[noted..].iter().any(|entry| entry.what.starts_with("press"))
            {
                unit.note("press, which opens no exit");
            }
            unit.note_changes(&before, &machine);
            if unit.entries.len() >= MAX_ENTRIES {
                unit.note("the trace stops here, and the ability goes on");
                break;
            }
        }
        Timeline { entries: unit.entries }
    }
}

fn ticks<B: Blocks>(time: Duration) -> u32 {
    (time.as_secs_f64() * f64::from(B::TICK_RATE) + 0.5) as u32
}

impl<B: Blocks> StandIn<'_, B> {
    fn note_changes(&mut self, before: &Machine, after: &Machine) {
        if before.anchor.is_none() && after.anchor.is_some() {
            self.note("  set_anchor");
        }
        if before != after && self.lasting(before) != self.lasting(after) {
            let lasting = Some(self.lasting(after).join(", ")).filter(|list| !list.is_empty());
            self.note(format_args!("  lasting: {}", lasting.as_deref().unwrap_or("nothing")));
        }
        if before.charges() != after.charges() {
            self.charges = after.charges();
            self.note(format_args!("  charges: {}", after.charges()));
        }
    }

    fn lasting(&self, machine: &Machine) -> Vec<String> {
        let components = machine.look_up(self.abilities).into_iter().flat_map(|(_, state)| &state.components);
        let running = components.enumerate().filter(|(index, _)| machine.running >> index & 1 == 1);
        let own = running.filter(|(_, it)| matches!(it.block, Block::Lasting(_)));
        let of_actions = machine.actions.lasting(self.abilities).map(|step| self.label(step));
        own.map(|(_, it)| it.label.clone()).chain(of_actions).collect()
    }

    /// Of an action's step, whose words in the file may be parameters.
    fn label(&self, step: &Lasting<B>) -> String {
        match step {
            Lasting::Stat { stat, .. } => format!("stat {stat:?}"),
            Lasting::Hidden => "hide".to_owned(),
            Lasting::Shield { .. } => "shield".to_owned(),
            Lasting::Cue(cue) => {
                let (kind, name) = self.abilities.describe(*cue).unwrap_or_default();
                format!("{kind} {name}").trim_end().to_owned()
            }
            Lasting::Own(component) => format!("{component:?}"),
        }
    }

    fn note(&mut self, what: impl fmt::Display) {
        let seconds = f64::from(self.now.0) / f64::from(B::TICK_RATE);
        self.entries.push(Entry {
            tick: self.now.0,
            seconds,
            state: self.state.to_owned(),
            what: what.to_string(),
            charges: self.charges,
        });
    }
}

impl<B: Blocks> Senses<B> for StandIn<'_, B> {
    fn position(&self) -> Vec3 {
        Vec3::ZERO
    }

    fn is_on_ground(&self) -> bool {
        self.now >= self.lands
    }

    fn health(&self) -> f32 {
        self.script.health
    }

    fn has_target(&self) -> bool {
        self.script.has_target
    }
}

impl<B: Blocks> Caster<B> for StandIn<'_, B> {
    fn impulse(&mut self, Impulse { forward, up }: Impulse) {
        self.note(format_args!("  impulse: {forward} forward, {up} up"));
        if up > 0.0 {
            self.lands = self.now + ticks::<B>(self.script.flight).max(1);
        }
    }

    fn heal(&mut self, amount: f32) {
        self.note(format_args!("  heal: {amount}"));
    }

    fn area_damage(&mut self, AreaDamage { radius, amount, .. }: AreaDamage) {
        self.note(format_args!("  area_damage: {amount} within {radius} m"));
    }

    fn teleport(&mut self, _: Vec3) {
        self.note("  teleport");
    }

    fn spawn(&mut self, spawn: Spawn<B::Spawnable>) {
        self.note(format_args!("  spawn: {:?}", spawn.what));
    }

    fn interrupt(&mut self) {
        self.note("  interrupt");
        self.interrupted = true;
    }

    fn cue(&mut self, cue: Cue) {
        let (kind, name) = self.abilities.describe(cue).unwrap_or_default();
        self.note(format!("  {kind}: {name}").trim_end_matches([':', ' ']));
    }

    fn act(&mut self, component: &B::Component) {
        self.note(format_args!("  {component:?}"));
    }
}

impl fmt::Display for Timeline {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let width = self.entries.iter().map(|entry| entry.state.chars().count()).fold(5, usize::max);
        write!(formatter, "    time   tick  {:width$}  cause, and what acts", "state")?;
        for Entry { tick, seconds, state, what, .. } in &self.entries {
            write!(formatter, "\n{seconds:7.2}s {tick:6}  {state:width$}  {what}")?;
        }
        Ok(())
    }
}
