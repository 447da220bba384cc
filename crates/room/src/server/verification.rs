//! Runs a replay's inputs again, and compares.

use std::sync::Arc;

use matchlock_core::{
    Authority, Difference, Game, Image, Outcome, Part, Replicate, Schema, Setup, Tick, advance, outcome,
};
use matchlock_protocol::Rewound;
use matchlock_protocol::inputs::ViewLag;
use matchlock_replay::{Plan, Replay, ReplayError, Sample};
use matchlock_wire::Precision;

use super::history::History;
use super::rewind::{self, Rewind};
use crate::quorum;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// Every world and event up to this tick is the same. A gap in the file ends the run before its last.
    Same(Tick),
    /// The file is on the left, and the rules' result on the right.
    Differs(Tick, Difference),
    /// Why the inputs cannot be run.
    Impossible(String),
}

pub fn verify<G: Game>(schema: Arc<Schema>, replay: &mut Replay) -> Result<Verdict, ReplayError> {
    let setup = match setup_of::<G>(&schema, replay) {
        Ok(setup) => setup,
        Err(cause) => return Ok(Verdict::Impossible(cause)),
    };
    if replay.header().is_log {
        return Ok(Verdict::Impossible("it is a log of inputs, with nothing to compare".to_owned()));
    }
    if let Some(phases) = G::phases().filter(|_| setup.authority() == Authority::Quorum) {
        return quorum::verify(schema, phases, &setup, replay);
    }
    let (plan, mut world) = (replay.plan().clone(), G::start(&setup));
    world.quantise(Precision::Exact);
    let teams = setup.seats().map(|seat| setup.members(setup.team(seat))).collect();
    let mut run = Run { history: History::new(schema, teams), setup, world, space: Rewound::default() };
    let mut tick = run.setup.start().max(Tick(1));
    // A rewind can reach into the countdown, in which the world stood.
    run.history.record(Tick(0), &run.world);
    loop {
        if let Some(difference) = run.step(&plan, replay.sample(tick)?) {
            return Ok(Verdict::Differs(tick, difference));
        }
        if replay.next_tick(tick + 1) != Some(tick + 1) || replay.sample(tick + 1).is_err() {
            break;
        }
        tick = tick + 1;
    }
    compare_result(replay, tick, outcome(&run.world, run.setup.at(tick)))
}

/// The verdict on a file that has been the same up to a tick, at which the rules give `found`.
pub fn compare_result(
    replay: &mut Replay,
    tick: Tick,
    found: Option<Outcome>,
) -> Result<Verdict, ReplayError> {
    if replay.outcome().is_some()
        && replay.next_tick(tick + 1).is_none()
        && replay.check()?.is_empty()
        && replay.outcome().map(Outcome::without_review) != found
    {
        let (left, right) = (format!("{:?}", replay.outcome()), format!("{found:?}"));
        return Ok(Verdict::Differs(tick, Difference { path: "the result".to_owned(), left, right }));
    }
    Ok(Verdict::Same(tick))
}

/// The match that a file records, if the present rules can run it. The error says why they cannot.
pub fn setup_of<G: Game>(schema: &Arc<Schema>, replay: &Replay) -> Result<Setup<G>, String> {
    let (header, then) = (replay.header(), replay.plan().schema.compatibility);
    if header.seen_by.is_some() {
        return Err("it is one client's recording, which lacks the other seats' inputs".to_owned());
    }
    if !quorum::recorded_schema::<G>(schema, header.terms.authority).recorded(&replay.plan().schema) {
        return Err(format!(
            "the rules have changed: it was played with version {then}, and this is {}",
            schema.compatibility
        ));
    }
    let content = rmp_serde::from_slice(&header.content)
        .map_err(|cause| format!("the rules have changed: they no longer read its content: {cause}"))?;
    let mut problems = matchlock_core::Problems::default();
    G::check(&content, &mut problems);
    if let Some(problem) = problems.iter().next() {
        return Err(format!("the rules have changed: its content's `{}` {}", problem.path, problem.cause));
    }
    header.terms.check::<G>(&content)?;
    Ok(Setup::new(Arc::new(content), header.terms.clone()))
}

struct Run<G: Game> {
    setup: Setup<G>,
    world: G::World,
    history: History,
    space: Rewound,
}

impl<G: Game> Run<G> {
    fn step(&mut self, plan: &Plan, stored: &Sample) -> Option<Difference> {
        let (moment, mut events) = (self.setup.at(stored.tick), Vec::new());
        let (mut inputs, mut lags) = (Vec::new(), Vec::new());
        for (seat, (_, words, lag)) in self.setup.seats().zip(plan.inputs(stored)) {
            // What a bot chose is in the file. It plays again for the sake of its memory, which is in the world.
            if lag.is_none() && stored.tick > self.setup.start() {
                G::bot(&mut self.world, seat, &moment);
            }
            inputs.push(G::Input::read(Precision::Exact, words));
            lags.push(lag.map(ViewLag::from_parts));
        }
        let mut past =
            Rewind { history: &self.history, lags: rewind::lags(&self.setup, &lags), space: &mut self.space };
        advance(&mut self.world, moment, Part::Whole(&inputs), &mut past, &mut events);
        self.history.record(stored.tick, &self.world);

        let schema = &plan.schema;
        let difference = plan.image(stored).difference(&Image::of(schema, &self.world), schema);
        let stored: Vec<_> = plan.events(stored).map(|event| event.words.to_vec()).collect();
        difference
            .or_else(|| Difference::in_events(schema, &stored, &super::rehearsal::records::<G>(&events)))
    }
}
