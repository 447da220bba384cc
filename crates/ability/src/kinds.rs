//! The kinds of block that a file can name.

use crate::model::{Act, Block, Condition, CueDescription, Lasting, Trigger};
use crate::{AreaDamage, Blocks, Impulse, Keys, Spawn};

/// The largest amount of anything.
const MOST: f32 = 1e6;

type Read<B, T> = Box<dyn Fn(&mut Keys<B>) -> Option<T>>;

pub(crate) struct Kind<B: Blocks, T> {
    pub name: &'static str,
    pub help: &'static str,
    /// It gives `None` only after a fault.
    pub read: Read<B, T>,
}

pub(crate) struct List<B: Blocks, T>(pub Vec<Kind<B, T>>);

impl<B: Blocks, T> List<B, T> {
    fn add(
        &mut self,
        name: &'static str,
        help: &'static str,
        read: impl Fn(&mut Keys<B>) -> Option<T> + 'static,
    ) {
        self.0.retain(|kind| kind.name != name);
        self.0.push(Kind { name, help, read: Box::new(read) });
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|kind| kind.name).collect()
    }
}

/// The kinds of component, condition and exit. Each has a name, a line of help for editors, and a function that reads
/// its [`Keys`]. A kind takes the place of a standard one of the same name.
pub struct Kinds<B: Blocks> {
    pub(crate) components: List<B, Block<B>>,
    pub(crate) conditions: List<B, Condition<B>>,
    pub(crate) exits: List<B, Trigger<B>>,
}

impl<B: Blocks> Kinds<B> {
    /// A component that acts, once or again and again, through [`Caster::act`](crate::Caster::act).
    pub fn component(
        &mut self,
        name: &'static str,
        help: &'static str,
        read: fn(&mut Keys<B>) -> B::Component,
    ) {
        self.components.add(name, help, move |keys| Some(Block::Act(Act::Own(read(keys)))));
    }

    /// A component that holds while it runs. Find it among [`Modifiers::components`](crate::Modifiers::components).
    pub fn lasting(
        &mut self,
        name: &'static str,
        help: &'static str,
        read: fn(&mut Keys<B>) -> B::Component,
    ) {
        self.components.add(name, help, move |keys| Some(Block::Lasting(Lasting::Own(read(keys)))));
    }

    /// A condition that [`Senses::holds`](crate::Senses::holds) answers.
    pub fn condition(
        &mut self,
        name: &'static str,
        help: &'static str,
        read: fn(&mut Keys<B>) -> B::Condition,
    ) {
        self.conditions.add(name, help, move |keys| Some(Condition::Own(read(keys))));
    }

    /// An exit that opens when [`Senses::holds`](crate::Senses::holds) says so.
    pub fn exit(&mut self, name: &'static str, help: &'static str, read: fn(&mut Keys<B>) -> B::Condition) {
        self.exits.add(name, help, move |keys| Some(Trigger::Own(read(keys))));
    }

    /// Takes a standard kind away, so that a file which names it is refused.
    pub fn remove(&mut self, name: &str) {
        self.components.0.retain(|kind| kind.name != name);
        self.conditions.0.retain(|kind| kind.name != name);
        self.exits.0.retain(|kind| kind.name != name);
    }

    /// Takes away every component and condition so far but these, so that no file names one that the game ignores.
    /// Exits stay.
    pub fn keep_only(&mut self, names: &[&str]) {
        self.components.0.retain(|kind| names.contains(&kind.name));
        self.conditions.0.retain(|kind| names.contains(&kind.name));
    }

    /// The standard ones, and the game's.
    pub(crate) fn of_game() -> Self {
        let mut kinds = Self { components: lasting(), conditions: conditions(), exits: exits() };
        add_acts(&mut kinds.components);
        add_cues(&mut kinds.components);
        let unusable = [("stat", B::STATS.is_empty()), ("spawn", B::SPAWNABLES.is_empty())];
        unusable.into_iter().filter(|&(_, empty)| empty).for_each(|(name, _)| kinds.remove(name));
        B::kinds(&mut kinds);
        kinds
    }
}

fn exits<B: Blocks>() -> List<B, Trigger<B>> {
    let mut list = List(Vec::new());
    list.add("after", "Once the state has lasted this long.", |keys| {
        Some(Trigger::After(keys.time("time", "How long.")))
    });
    list.add("press", "When the button goes down.", |_| Some(Trigger::Press));
    list.add("release", "While the button is up.", |_| Some(Trigger::Release));
    list.add("landing", "When the unit comes down on the ground.", |_| Some(Trigger::Landing));
    list.add("timer", "Once the state's timer has run out.", |_| Some(Trigger::Timer));
    list.add("interrupt", "When something interrupts the unit.", |_| Some(Trigger::Interrupt));
    list.add("now", "At once, or as soon as its condition holds.", |_| Some(Trigger::Now));
    list
}

fn conditions<B: Blocks>() -> List<B, Condition<B>> {
    let mut list = List(Vec::new());
    list.add("on_ground", "The unit stands on the ground.", |_| Some(Condition::OnGround));
    list.add("health_below", "The unit has less than this share of its health.", |keys| {
        Some(Condition::HealthBelow(keys.number("share", "From 0 to 1.", 0.0..=1.0)))
    });
    list.add("has_target", "The unit has a target.", |_| Some(Condition::HasTarget));
    list
}

fn lasting<B: Blocks>() -> List<B, Block<B>> {
    let mut list = List(Vec::new());
    list.add("stat", "Changes a stat while it runs.", |keys| {
        let stat = keys.choice("stat", "Which.", B::STATS);
        let add = keys.optional_number("add", "Added to the base first.", -MOST..=MOST).unwrap_or(0.0);
        let multiply = keys.optional_number("multiply", "Multiplies the sum.", 0.0..=100.0).unwrap_or(1.0);
        let set = keys.optional_number("set", "Overrides the rest. The lowest wins.", -MOST..=MOST);
        keys.require_any(&["add", "multiply", "set"]);
        Some(Block::Lasting(Lasting::Stat { stat: stat?, add, multiply, set }))
    });
    list.add("hide", "Hides the unit from targeting while it runs.", |_| {
        Some(Block::Lasting(Lasting::Hidden))
    });
    list.add("shield", "Absorbs damage while it runs.", |keys| {
        let share = keys.optional_number("share", "Of each hit. All by default.", 0.0..=1.0).unwrap_or(1.0);
        let capacity = keys.optional_number("capacity", "The most that it absorbs in one use.", 0.0..=MOST);
        Some(Block::Lasting(Lasting::Shield { share, capacity: capacity.unwrap_or(f32::MAX) }))
    });
    list
}

fn add_acts<B: Blocks>(list: &mut List<B, Block<B>>) {
    const ON_HIT: &str = "The action to run on each unit that is hit.";
    let act = |act| Some(Block::Act(act));
    list.add("impulse", "Throws the unit.", move |keys| {
        let mut speed = |key, help| keys.optional_number(key, help, -200.0..=200.0).unwrap_or(0.0);
        let forward =
            speed("forward", "Metres a second, the way that it is going, or away from what hit it.");
        act(Act::Impulse(Impulse { forward, up: speed("up", "Metres a second.") }))
    });
    list.add("heal", "Gives health back.", move |keys| {
        act(Act::Heal(keys.number("amount", "How much.", 0.0..=MOST)))
    });
    list.add("area_damage", "Damages the enemies around the unit.", move |keys| {
        let radius = keys.number("radius", "In metres.", 0.0..=1000.0);
        let amount = keys.number("amount", "How much.", 0.0..=MOST);
        act(Act::AreaDamage(AreaDamage { radius, amount, on_hit: keys.action("on_hit", ON_HIT) }))
    });
    list.add("set_anchor", "Remembers where the unit is.", move |_| act(Act::SetAnchor));
    list.add("teleport", "Moves the unit to its anchor, and forgets that.", move |_| act(Act::Teleport));
    list.add("interrupt", "Interrupts the unit's abilities. It suits `on_hit`.", move |_| {
        act(Act::Interrupt)
    });
    list.add("spawn", "Makes something.", move |keys| {
        let what = keys.choice("what", "Which.", B::SPAWNABLES);
        let turn = keys.optional_number("turn", "In degrees from the aim.", -360.0..=360.0).unwrap_or(0.0);
        let on_hit = keys.action("on_hit", ON_HIT);
        act(Act::Spawn(Spawn { what: what?, turn: turn.to_radians(), on_hit }))
    });
}

fn add_cues<B: Blocks>(list: &mut List<B, Block<B>>) {
    let cues = [
        ("animation", "Has the view play an animation."),
        ("sound", "Has the view play a sound."),
        ("effect", "Has the view show an effect."),
        ("shake", "Has the view shake the cameras near by."),
    ];
    for (kind, help) in cues {
        list.add(kind, help, move |keys| {
            let name =
                if kind == "shake" { String::new() } else { keys.text("name", "Its name in the view.") };
            let strength = keys.optional_number("strength", "1 by default.", 0.0..=100.0).unwrap_or(1.0);
            let lasts = keys.flag("lasting", "Whether it goes on for as long as it runs.");
            let cue = keys.compiler.cue(CueDescription { kind, name, strength });
            Some(if lasts { Block::Lasting(Lasting::Cue(cue)) } else { Block::Act(Act::Cue(cue)) })
        });
    }
}
