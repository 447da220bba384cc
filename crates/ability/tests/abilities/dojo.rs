//! A game at ten ticks a second, with one kind of each sort of its own, and a unit that notes what is done to it.

use std::sync::Arc;

use matchlock_ability::{
    Abilities, Action, AreaDamage, Blocks, Caster, Impulse, Kinds, Machine, Senses, Spawn,
};
use matchlock_content::{ContentError, load_files};
use matchlock_core::math::Vec3;
use matchlock_core::{Game, Mode, Moment, Outcome, Problems, Setup, Step, Tick};
use serde::{Deserialize, Serialize};

pub struct Dojo;

#[derive(Serialize, Deserialize)]
pub struct Content {
    pub abilities: Abilities<Dojo>,
}

impl Game for Dojo {
    const NAME: &'static str = "dojo";
    const TICK_RATE: u32 = 10;
    type Content = Content;
    type World = ();
    type Input = ();
    type Event = ();

    fn modes(_: &Content) -> Vec<Mode> {
        Vec::new()
    }

    fn start(_: &Setup<Self>) {}

    fn step(_: &mut (), _: &mut Step<Self>) {}

    fn outcome(_: &(), _: &Moment<Self>) -> Option<Outcome> {
        None
    }

    fn check(content: &Content, problems: &mut Problems) {
        content.abilities.check("abilities", problems);
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stat {
    Speed,
    Armour,
}

#[derive(Debug, PartialEq)]
pub enum Own {
    Shout(String),
    Glow,
}

#[derive(Debug)]
pub struct Above(f32);

impl Blocks for Dojo {
    type Stat = Stat;
    type Spawnable = u8;
    type Component = Own;
    type Condition = Above;
    const STATS: &[(&str, Stat)] = &[("speed", Stat::Speed), ("armour", Stat::Armour)];
    const SPAWNABLES: &[(&str, u8)] = &[("dart", 1)];

    fn kinds(kinds: &mut Kinds<Self>) {
        kinds.component("shout", "Says something.", |keys| Own::Shout(keys.text("word", "What.")));
        kinds.lasting("glow", "Shines.", |_| Own::Glow);
        kinds
            .condition("above", "The unit is high.", |keys| Above(keys.number("height", "How.", 0.0..=99.0)));
        kinds.exit("summit", "At the top.", |_| Above(50.0));
    }
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Unit {
    pub position: Vec3,
    pub wounds: f32,
    pub log: Vec<String>,
    pub hits: Vec<Action>,
}

impl Senses<Dojo> for Unit {
    fn position(&self) -> Vec3 {
        self.position
    }

    fn is_on_ground(&self) -> bool {
        self.position.y == 0.0
    }

    fn health(&self) -> f32 {
        1.0 - self.wounds
    }

    fn holds(&self, above: &Above) -> bool {
        self.position.y > above.0
    }
}

impl Caster<Dojo> for Unit {
    fn impulse(&mut self, impulse: Impulse) {
        self.position.y += impulse.up;
    }

    fn heal(&mut self, amount: f32) {
        self.log.push(format!("heal {amount}"));
    }

    fn area_damage(&mut self, damage: AreaDamage) {
        self.log.push(format!("damage {}", damage.amount));
        self.hits.extend(damage.on_hit);
    }

    fn teleport(&mut self, to: Vec3) {
        self.position = to;
    }

    fn spawn(&mut self, spawn: Spawn<u8>) {
        self.hits.extend(spawn.on_hit);
    }

    fn act(&mut self, own: &Own) {
        if let Own::Shout(word) = own {
            self.log.push(word.clone());
        }
    }
}

pub fn load(files: &[(&str, &str)]) -> Result<Arc<Content>, ContentError> {
    let names: Vec<_> = files.iter().map(|(name, _)| format!("abilities/{name}.toml")).collect();
    let files: Vec<_> =
        names.iter().zip(files).map(|(name, (_, text))| (name.as_str(), text.as_bytes())).collect();
    load_files::<Dojo>(&files).map(|loaded| loaded.content)
}

#[derive(Clone)]
pub struct Bout {
    pub content: Arc<Content>,
    pub machine: Machine,
    pub unit: Unit,
    pub now: Tick,
}

impl Bout {
    pub fn new(file: &str) -> Self {
        Self::of(load(&[("move", file)]).unwrap())
    }

    pub fn of(content: Arc<Content>) -> Self {
        let machine = Machine::new(&content.abilities, content.abilities.find("move").unwrap(), Tick(0));
        Self { content, machine, unit: Unit::default(), now: Tick(0) }
    }

    /// Runs a tick for each letter, with the button down for `#`. Returns the first letter of each tick's state.
    pub fn play(&mut self, buttons: &str) -> String {
        let step = |button| {
            self.now = self.now + 1;
            self.machine.step(&self.content.abilities, self.now, button == '#', &mut self.unit);
            self.machine.state(&self.content.abilities).chars().next().unwrap()
        };
        buttons.chars().map(step).collect()
    }

    pub fn stat(&self, stat: Stat, base: f32) -> f32 {
        self.machine.modifiers(&self.content.abilities).stat(stat, base)
    }

    /// What was done since it was last asked.
    pub fn log(&mut self) -> String {
        std::mem::take(&mut self.unit.log).join(", ")
    }
}
