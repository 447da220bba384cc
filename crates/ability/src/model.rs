//! Abilities once they are compiled: names are indices, and times are ticks.
//!
//! What is serialised here is what a view gets, to draw any ability's HUD and cues.

use serde::Serialize;

use crate::{Action, AreaDamage, Blocks, Caster, Cue, Impulse, Senses, Spawn};

pub enum Condition<B: Blocks> {
    OnGround,
    HealthBelow(f32),
    HasTarget,
    Own(B::Condition),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
}

impl<B: Blocks> Condition<B> {
    pub fn holds(&self, unit: &impl Senses<B>) -> bool {
        match self {
            Self::OnGround => unit.is_on_ground(),
            Self::HealthBelow(share) => unit.health() < *share,
            Self::HasTarget => unit.has_target(),
            Self::Own(own) => unit.holds(own),
            Self::All(all) => all.iter().all(|condition| condition.holds(unit)),
            Self::Any(any) => any.iter().any(|condition| condition.holds(unit)),
            Self::Not(condition) => !condition.holds(unit),
        }
    }
}

/// A condition, if there is one.
pub struct Guard<B: Blocks>(pub Option<Condition<B>>);

impl<B: Blocks> Guard<B> {
    #[inline]
    pub fn allows(&self, unit: &impl Senses<B>) -> bool {
        self.0.as_ref().is_none_or(|condition| condition.holds(unit))
    }
}

/// What a component is.
pub enum Block<B: Blocks> {
    Lasting(Lasting<B>),
    Act(Act<B>),
}

/// Holds for as long as it runs.
pub enum Lasting<B: Blocks> {
    Stat { stat: B::Stat, add: f32, multiply: f32, set: Option<f32> },
    Hidden,
    Shield { share: f32, capacity: f32 },
    Cue(Cue),
    Own(B::Component),
}

/// Happens at a moment.
pub enum Act<B: Blocks> {
    Impulse(Impulse),
    Heal(f32),
    AreaDamage(AreaDamage),
    Spawn(Spawn<B::Spawnable>),
    SetAnchor,
    Teleport,
    Interrupt,
    Cue(Cue),
    Run(Action),
    Own(B::Component),
}

impl<B: Blocks> Act<B> {
    /// Does whatever is the game's to do.
    #[inline]
    pub fn hand_to(&self, caster: &mut impl Caster<B>) {
        match self {
            Self::Impulse(impulse) => caster.impulse(*impulse),
            Self::Heal(amount) => caster.heal(*amount),
            Self::AreaDamage(damage) => caster.area_damage(*damage),
            Self::Spawn(spawn) => caster.spawn(*spawn),
            Self::Interrupt => caster.interrupt(),
            Self::Cue(cue) => caster.cue(*cue),
            Self::Own(own) => caster.act(own),
            Self::SetAnchor | Self::Teleport | Self::Run(_) => {}
        }
    }
}

pub struct Component<B: Blocks> {
    pub block: Block<B>,
    pub guard: Guard<B>,
    /// Without it, an act happens each time that the component starts.
    pub every: Option<u32>,
    /// In words, for timelines.
    pub label: String,
}

pub enum Trigger<B: Blocks> {
    Now,
    After(u32),
    Press,
    Release,
    Landing,
    Timer,
    Interrupt,
    Own(B::Condition),
}

pub struct Exit<B: Blocks> {
    pub trigger: Trigger<B>,
    pub guard: Guard<B>,
    pub spends: bool,
    pub to: u8,
    /// In words, for diagrams and timelines.
    pub label: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Timer {
    #[serde(skip)]
    pub index: usize,
    pub ticks: u32,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum HudPart {
    Icon {
        name: String,
    },
    Charges,
    Button {
        label: String,
    },
    /// It shows the timer's time left, or else the state's.
    Bar {
        label: String,
        ticks: u32,
        of_timer: bool,
    },
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct State<B: Blocks> {
    pub name: String,
    pub hud: Vec<HudPart>,
    pub timer: Option<Timer>,
    pub pauses_recharge: bool,
    /// For each component, the index of its cue if that lasts.
    pub cues: Vec<Option<u16>>,
    #[serde(skip)]
    pub exits: Vec<Exit<B>>,
    #[serde(skip)]
    pub components: Vec<Component<B>>,
    /// When a bot presses.
    #[serde(skip)]
    pub bot: Option<Condition<B>>,
}

#[derive(Debug, Default, Clone, Copy, Serialize)]
pub struct Charges {
    pub max: u8,
    pub recharge: u32,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Ability<B: Blocks> {
    /// Its file's name.
    pub id: String,
    pub name: String,
    pub hud: Vec<HudPart>,
    pub charges: Charges,
    /// The first is the one that it starts in.
    pub states: Vec<State<B>>,
}

/// One step of an action. An action that another runs is copied into it, so a place in the program is all that has to
/// be remembered.
pub enum Op<B: Blocks> {
    Do(Act<B>),
    /// Copies of one step of the source have one `origin`.
    Hold {
        lasting: Lasting<B>,
        ticks: u32,
        origin: usize,
    },
    Wait(u32),
    /// Skips this many steps, unless the condition holds.
    Unless(Condition<B>, usize),
    End,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct CueDescription {
    /// `animation`, `sound`, `effect` or `shake`.
    pub kind: &'static str,
    pub name: String,
    pub strength: f32,
}
