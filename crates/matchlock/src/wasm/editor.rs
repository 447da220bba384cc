//! What the console's ability editor asks of a game's blocks. The page reads the TOML, and hands over its values.

use std::marker::PhantomData;
use std::time::Duration;

use matchlock_ability::{Abilities, Blocks, Script, Timeline, json_schema};
use matchlock_core::Problems;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{Service, call};

/// The latest time that a scene may name, in seconds.
const LATEST: f64 = 3600.0;

pub struct Editor<G>(PhantomData<G>);

impl<B: Blocks> Editor<B> {
    /// For a game with no blocks this does not exist, and the same path then means [`WithoutAbilities::enter`].
    pub fn enter() -> u32 {
        call::<Self>(&mut None)
    }
}

/// Answers every call with nil.
pub trait WithoutAbilities {
    fn enter() -> u32 {
        call::<Mute>(&mut None)
    }
}

impl<G> WithoutAbilities for Editor<G> {}

#[derive(Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
pub enum Call<B: Blocks> {
    Schema,
    /// Lists what is wrong, and if nothing is, plays the scene.
    Examine {
        abilities: Box<Abilities<B>>,
        scene: Option<Scene>,
    },
}

/// A [`Script`] for one ability. Times are in seconds.
#[derive(Deserialize)]
pub struct Scene {
    ability: String,
    length: f64,
    presses: Vec<f64>,
    interrupts: Vec<f64>,
    hold: f64,
    flight: f64,
    health: f32,
    has_target: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply {
    /// As JSON.
    Schema(String),
    Findings {
        /// Each is a path, such as `abilities.dash.charges.max`, and what is wrong there.
        faults: Vec<(String, String)>,
        timeline: Option<Timeline>,
    },
}

impl<B: Blocks> Service for Editor<B> {
    type Call = Call<B>;
    type Reply = Reply;

    fn start() -> Result<Self, String> {
        Ok(Self(PhantomData))
    }

    fn answer(&mut self, call: Call<B>) -> Result<Reply, String> {
        let Call::Examine { abilities, scene } = call else {
            return Ok(Reply::Schema(json_schema::<B>().to_string()));
        };
        let mut problems = Problems::default();
        abilities.check("abilities", &mut problems);
        let faults = problems.iter().map(|problem| (problem.path.clone(), problem.cause.clone())).collect();
        let timeline = scene.filter(|_| problems.is_empty()).and_then(|scene| scene.play(&abilities));
        Ok(Reply::Findings { faults, timeline })
    }
}

impl Scene {
    fn play<B: Blocks>(&self, abilities: &Abilities<B>) -> Option<Timeline> {
        let time =
            |seconds: &f64| Duration::try_from_secs_f64(seconds.clamp(0.0, LATEST)).unwrap_or_default();
        let script = Script {
            presses: self.presses.iter().map(time).collect(),
            interrupts: self.interrupts.iter().map(time).collect(),
            hold: time(&self.hold),
            flight: time(&self.flight),
            health: self.health,
            has_target: self.has_target,
        };
        Some(abilities.trace_for(abilities.find(&self.ability)?, &script, time(&self.length)))
    }
}

struct Mute;

impl Service for Mute {
    type Call = IgnoredAny;
    type Reply = ();

    fn start() -> Result<Self, String> {
        Ok(Self)
    }

    fn answer(&mut self, _: IgnoredAny) -> Result<(), String> {
        Ok(())
    }
}
