//! Ability files: reading, compiling, and running whatever is accepted.
//!
//! The first byte says whose blocks they are made of, and each piece after it is a file.

#![no_main]

use std::hint::black_box;
use std::time::Duration;

use brawl::Brawl;
use libfuzzer_sys::fuzz_target;
use matchlock_ability::{Abilities, Action, Actions, AreaDamage, Blocks, Caster, Script, Senses, Spawn};
use matchlock_content::{ContentError, load_services};
use matchlock_core::{Game, Problems, Tick};
use matchlock_fuzz::pieces;
use matchlock_fuzz::seeds::{sow, texts};
use mechs::Mechs;
use serde::{Deserialize, Serialize};

const GAMES: [(&str, fn(&[u8]) -> bool); 2] = [(Mechs::NAME, run::<Mechs>), (Brawl::NAME, run::<Brawl>)];

/// The services' loader takes any type, where a game's wants all of its content.
const NAMES: [&str; 3] =
    ["services/abilities/a.toml", "services/abilities/b.toml", "services/abilities/c.toml"];

const TICKS: u32 = 120;

fuzz_target!(init: sow("ability", seeds()), |input: &[u8]| {
    if let Some((&game, files)) = input.split_first() {
        pieces::pick(&GAMES, game).1(files);
    }
});

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Content<B: Blocks> {
    abilities: Abilities<B>,
}

/// Says whether the files were accepted.
fn run<B: Blocks>(input: &[u8]) -> bool {
    let files: Vec<_> = NAMES.into_iter().zip(pieces::split(input).map(|(_, bytes)| bytes)).collect();
    let check =
        |content: &Content<B>, problems: &mut Problems| content.abilities.check("abilities", problems);
    let loaded: Result<_, ContentError> = load_services(&files, check);
    let Ok(content) = loaded.inspect_err(|error| _ = black_box(error.to_string())) else { return false };

    let packed = rmp_serde::to_vec_named(&content).expect("abilities can be packed");
    let (received, mut problems) = (rmp_serde::from_slice(&packed), Problems::default());
    let received: Content<B> = received.expect("a client can unpack what a server accepts");
    check(&received, &mut problems);
    assert!(problems.is_empty(), "a client refuses what a server accepts: {problems:?}");

    run_machines(&received.abilities);
    run_actions(&received.abilities);
    true
}

fn run_machines<B: Blocks>(abilities: &Abilities<B>) {
    let time = |ticks: u32| Duration::from_secs(ticks.into()) / B::TICK_RATE;
    let script = Script {
        presses: [1, 20, 50, 100].map(time).into(),
        interrupts: vec![time(70)],
        hold: time(5),
        flight: time(10),
        health: 0.5,
        has_target: true,
    };
    for (ability, _) in abilities.iter() {
        black_box((
            abilities.mermaid(ability),
            abilities.trace_for(ability, &script, time(TICKS)).to_string(),
        ));
    }
}

/// Starts each action that has a name, on a unit that is hit by all that it does.
fn run_actions<B: Blocks>(abilities: &Abilities<B>) {
    let files = serde_json::to_value(abilities).expect("the files are plain data");
    let tables = files.as_object().into_iter().flatten().filter_map(|(_, file)| file["actions"].as_object());
    let hits = tables.flatten().filter_map(|(name, _)| abilities.action(name)).collect();
    let (mut actions, mut unit) = (Actions::default(), Unit { hits });
    for now in (0..TICKS).map(Tick) {
        if let Some(action) = unit.hits.pop() {
            actions.start(action, abilities, now, &mut unit);
        }
        actions.step(abilities, now, &mut unit);
    }
}

struct Unit {
    hits: Vec<Action>,
}

impl<B: Blocks> Senses<B> for Unit {}

impl<B: Blocks> Caster<B> for Unit {
    fn area_damage(&mut self, damage: AreaDamage) {
        self.hits.extend(damage.on_hit);
    }

    fn spawn(&mut self, spawn: Spawn<B::Spawnable>) {
        self.hits.extend(spawn.on_hit);
    }
}

/// Each of the games' files, with another if it runs that one's actions.
fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (place, (game, run)) in (0..).zip(GAMES) {
        let files = texts(game, "abilities");
        for file in &files {
            let pairs = files.iter().map(|other| pieces::join([(0, file), (0, other)]));
            let input = [pieces::join([(0, file)])].into_iter().chain(pairs).find(|input| run(input));
            seeds.push([vec![place], input.expect("a game's own ability is accepted")].concat());
        }
    }
    seeds
}
