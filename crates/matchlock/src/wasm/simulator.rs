//! Whole simulated matches in wasm, whose hashes must be those of native ones.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use matchlock_core::Game;
use matchlock_sim::{Report, Simulation};
use serde::Deserialize;
use serde_bytes::ByteBuf;

use super::Service;

pub struct Simulator<G>(PhantomData<G>);

#[derive(Deserialize)]
pub struct Scenario {
    /// As a server hands it out.
    content: ByteBuf,
    seed: u64,
    seconds: u32,
}

impl<G: Game> Service for Simulator<G> {
    type Call = Scenario;
    type Reply = Report;

    fn start() -> Result<Self, String> {
        Ok(Self(PhantomData))
    }

    fn answer(&mut self, Scenario { content, seed, seconds }: Scenario) -> Result<Report, String> {
        let content = rmp_serde::from_slice(&content);
        let content = content.map_err(|cause| format!("the content is not this game's: {cause}"))?;
        let time_limit = Duration::from_secs(seconds.into());
        let simulation = Simulation::<G>::new(Arc::new(content)).seed(seed).time_limit(time_limit);
        simulation.run().map_err(|cause| cause.to_string())
    }
}
