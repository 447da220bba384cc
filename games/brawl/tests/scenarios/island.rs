//! A few fighters on a bare island, to arrange and watch.

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use brawl::{Brawl, Content, Event, Fighter, Food, Input, Slot};
use matchlock::content::{ContentError, load_files};
use matchlock::math::{Vec2, vec2};
use matchlock::test::Playground;
use matchlock::{Loadout, Seat, Tick};

pub const ME: Seat = Seat(0);
pub const FOE: Seat = Seat(1);
pub const BYSTANDER: Seat = Seat(2);

/// Both have a radius of 3.
pub const ROCK: Vec2 = vec2(0.0, 30.0);
pub const BUSH: Vec2 = vec2(0.0, -30.0);

pub const STILL: Input = Input { heading: 0.0, walk: false, strike: false, skills: [false; 3], choose: None };
pub const EAST: Input = Input { walk: true, ..STILL };
pub const STRIKE: Input = Input { strike: true, ..STILL };
pub const CAST: Input = Input { skills: [true, false, false], ..STILL };
pub const CAST_ALL: Input = Input { skills: [true; 3], ..STILL };

pub static SHIPPED: LazyLock<Arc<Content>> = LazyLock::new(|| Files::shipped().load().unwrap());
static BARE: LazyLock<Arc<Content>> = LazyLock::new(|| Files::bare().load().unwrap());

pub struct Files(Vec<(String, String)>);

impl Files {
    pub fn shipped() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("content");
        let mut files = Vec::new();
        for folder in ["", "abilities/"] {
            for entry in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
                if entry.path().is_file() {
                    let name = format!("{folder}{}", entry.file_name().display());
                    files.push((name, fs::read_to_string(entry.path()).unwrap()));
                }
            }
        }
        Self(files)
    }

    pub fn bare() -> Self {
        let map = "name = 'Bare'
            radius = 60
            rocks = [{ centre = [0, 30], radius = 3 }]
            bushes = [{ centre = [0, -30], radius = 3 }]";
        Self::shipped().with("map.toml", map).edit("rules.toml", "players = 20", "players = 3").edit(
            "rules.toml",
            "count = 10",
            "count = 0",
        )
    }

    pub fn with(mut self, name: &str, text: &str) -> Self {
        self.0.retain(|(known, _)| known != name);
        self.0.push((name.to_owned(), text.to_owned()));
        self
    }

    pub fn edit(mut self, name: &str, old: &str, new: &str) -> Self {
        let (_, text) = self.0.iter_mut().find(|(known, _)| known == name).unwrap();
        assert!(text.contains(old), "{name} lacks `{old}`");
        *text = text.replacen(old, new, 1);
        self
    }

    pub fn load(&self) -> Result<Arc<Content>, ContentError> {
        let files: Vec<_> = self.0.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
        Ok(load_files::<Brawl>(&files)?.content)
    }
}

pub struct Island {
    game: Playground<Brawl>,
    pub content: Arc<Content>,
}

impl Island {
    /// I stand in the middle and face east, the foe is this far east of me, and the bystander is far away.
    pub fn new(distance: f32) -> Self {
        Self::of(BARE.clone(), distance)
    }

    pub fn of(content: Arc<Content>, distance: f32) -> Self {
        Self::arrange(Playground::new(content.clone(), 1).unwrap(), content, distance)
    }

    /// The same, and my first skill is the action `trial` of this text.
    pub fn trial(actions: &str, distance: f32) -> Self {
        let files = Files::bare().with("abilities/trial.toml", actions);
        let mut island =
            Self::of(files.edit("skills.toml", r#"["dash""#, r#"["trial""#).load().unwrap(), distance);
        island.teach(ME, "Dash", 1);
        island
    }

    /// I wear a charm, and the foe is far away.
    pub fn wearing(charm: &str, level: u32) -> Self {
        let game =
            Playground::new(BARE.clone(), 1).unwrap().loadout(ME, Loadout::new().with("charm", charm, level));
        Self::arrange(game.unwrap(), BARE.clone(), -20.0)
    }

    fn arrange(game: Playground<Brawl>, content: Arc<Content>, distance: f32) -> Self {
        let mut island = Self { game, content };
        for (seat, x) in [(ME, 0.0), (FOE, distance), (BYSTANDER, -40.0)] {
            let fighter = island.edit(seat);
            (fighter.position, fighter.facing) = (vec2(x, 0.0), 0.0);
        }
        island.world.food = Food::NONE;
        island
    }

    pub fn get(&self, seat: Seat) -> Fighter {
        *self.world.fighter(seat).unwrap()
    }

    pub fn edit(&mut self, seat: Seat) -> &mut Fighter {
        self.game.world.fighter_mut(seat).unwrap()
    }

    /// The health that it lacks.
    pub fn wounds(&self, seat: Seat) -> u16 {
        self.get(seat).full_health - self.get(seat).health
    }

    pub fn skill(&self, name: &str) -> u8 {
        self.content.skills.list.iter().position(|skill| skill.name == name).unwrap() as u8
    }

    pub fn teach(&mut self, seat: Seat, name: &str, rank: u8) {
        self.teach_all(seat, &[name], rank);
    }

    /// One for each slot, from the first.
    pub fn teach_all(&mut self, seat: Seat, names: &[&str], rank: u8) {
        for (slot, name) in names.iter().enumerate() {
            self.edit(seat).skills[slot] = Slot { skill: self.skill(name), rank, ready: Tick(0) };
        }
    }

    pub fn promote(&mut self, seat: Seat, level: u8) {
        let content = self.content.clone();
        let (fighter, grade) = (self.edit(seat), &content.rules.levels[usize::from(level) - 1]);
        (fighter.level, fighter.xp, fighter.health, fighter.radius) =
            (level, grade.xp, grade.health, grade.radius);
        fighter.full_health = grade.health;
    }

    /// Holds the controls for one tick.
    pub fn tap(&mut self, seat: Seat, input: Input) {
        self.set_input(seat, input);
        self.step();
        self.set_input(seat, STILL);
    }

    /// Runs with nothing to eat.
    pub fn fast(&mut self, seconds: f32) {
        for _ in 0..self.moment().setup().ticks(seconds) {
            self.world.food = Food::NONE;
            self.step();
        }
    }

    /// The attacker, the victim and the place of each kill since events were last taken.
    pub fn kills(&mut self) -> Vec<(Option<Seat>, Seat, u8)> {
        let kill = |event| match event {
            Event::Kill { attacker, victim, place, .. } => Some((attacker, victim, place)),
            _ => None,
        };
        self.take_events().into_iter().filter_map(kill).collect()
    }
}

impl Deref for Island {
    type Target = Playground<Brawl>;

    fn deref(&self) -> &Self::Target {
        &self.game
    }
}

impl DerefMut for Island {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.game
    }
}
