//! Runs the log on another thread, for the trusted result. Each frame is run once: if the match turns out not to have
//! ended, the next job goes on from there.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use matchlock_core::{Difference, Game, Image, Outcome, Schema, Seat, Seats, Setup, Terms, Tick};
use matchlock_protocol::lockstep::{Frame, Log};

use super::Rerun;
use super::audit::Exhibit;
use crate::{Job, Room};

pub struct Finding {
    pub end: Tick,
    pub outcome: Outcome,
    /// Of each tick from the first.
    pub hashes: Vec<u64>,
    /// With an exhibit on the left.
    pub differences: Vec<(Seat, Tick, Difference)>,
    pub replay: Option<Vec<u8>>,
}

pub struct Trial<G: Game> {
    pub is_wanted: bool,
    /// The seats that say that the match has ended: since the last job began, and before it.
    pub claimants: Seats,
    tried: Seats,
    state: State<G>,
}

enum State<G: Game> {
    Waiting(Box<Progress<G>>),
    Running(Receiver<(Box<Progress<G>>, Option<Finding>)>),
    Over,
}

struct Progress<G: Game> {
    schema: Arc<Schema>,
    content: Arc<G::Content>,
    terms: Terms,
    /// Made by the first job, since even `start` is a rule.
    rerun: Option<Rerun<G, Vec<u8>>>,
    frame: Frame,
    hashes: Vec<u64>,
    differences: Vec<(Seat, Tick, Difference)>,
}

impl<G: Game> Trial<G> {
    pub fn new(schema: Arc<Schema>, setup: &Setup<G>) -> Self {
        let (content, terms) = (setup.shared_content(), setup.terms().clone());
        let (frame, hashes, differences) =
            (Frame::new(&schema.input, terms.teams.len()), Vec::new(), Vec::new());
        let progress = Progress { schema, content, terms, rerun: None, frame, hashes, differences };
        Self {
            is_wanted: false,
            claimants: Seats::NONE,
            tried: Seats::NONE,
            state: State::Waiting(Box::new(progress)),
        }
    }

    pub fn take_job(&mut self, log: &Log, exhibits: &[Exhibit]) -> Option<Job> {
        if !self.is_wanted || !matches!(self.state, State::Waiting(_)) {
            return None;
        }
        let (done, running) = mpsc::channel();
        let State::Waiting(mut progress) = std::mem::replace(&mut self.state, State::Running(running)) else {
            return None;
        };
        (self.is_wanted, self.tried) = (false, std::mem::take(&mut self.claimants));
        let (log, exhibits) = (log.after(progress.frame.tick), exhibits.to_vec());
        Some(Box::new(move || {
            let finding = progress.run(&log, &exhibits);
            // It fails only if the room has gone.
            let _ = done.send((progress, finding));
        }))
    }

    /// Once a job has ended: its finding, or else the seats that were wrong to ask for it.
    ///
    /// # Panics
    /// If the job has panicked, so that the match ends as any other whose rules panic.
    pub fn poll(&mut self) -> Option<Result<Finding, Seats>> {
        let State::Running(running) = &self.state else { return None };
        let (progress, finding) = match running.try_recv() {
            Ok(done) => done,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => panic!("the rules panicked while the match's log was run"),
        };
        self.state = if finding.is_some() { State::Over } else { State::Waiting(progress) };
        Some(finding.ok_or(self.tried))
    }
}

impl<G: Game> Progress<G> {
    fn run(&mut self, log: &Log, exhibits: &[Exhibit]) -> Option<Finding> {
        let Self { schema, content, terms, rerun, frame, hashes, differences } = self;
        let begin =
            || Rerun::new(schema.clone(), Setup::new(content.clone(), terms.clone()), None, Vec::new());
        let (rerun, mut image, mut spare) = (rerun.get_or_insert_with(begin), Image::new(schema), Vec::new());
        while frame.tick < log.last() && rerun.room.result().is_none() {
            log.next(frame, (&schema.input, G::TICK_RATE), &mut spare).expect("the room coded it");
            rerun.step(|seat| frame.input(seat));
            // A world that cannot be saved has halted every client, and the result does not depend on its hash.
            let _ = image.save_frame(schema, frame.tick, rerun.room.world());
            hashes.push(image.hash().0);
            let shown = exhibits.iter().filter(|exhibit| exhibit.tick == frame.tick);
            differences.extend(
                shown.filter_map(|it| Some((it.seat, it.tick, it.world.difference(&image, schema)?))),
            );
        }
        let (end, outcome) = rerun.room.result().map(|(end, outcome)| (end, outcome.clone()))?;
        let (hashes, differences) = (std::mem::take(hashes), std::mem::take(differences));
        Some(Finding { end, outcome, hashes, differences, replay: rerun.close(None) })
    }
}
