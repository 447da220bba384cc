//! The confirmed world under lockstep: the client runs every frame that the room has ordered, and says what it got.

use std::collections::VecDeque;
use std::sync::Arc;

use matchlock_core::{
    Emitted, Game, Image, Moment, NoPast, OpaqueError, Part, Replicate, Schema, Seat, Setup, Tick, advance,
    choose_input, outcome,
};
use matchlock_protocol::images;
use matchlock_protocol::lockstep::{Frame, Log, MAX_CHECKPOINT_BYTES, Position, is_checkpoint};
use matchlock_protocol::message::Remark;
use matchlock_wire::{Malformed, Precision, Word};

use crate::Conduct;

/// The most frames in one update, so that a client that is catching up still answers and shows its progress.
const FRAMES_AN_UPDATE: u32 = 256;

const CHECKSUMS_A_REMARK: usize = 8;

/// In seconds: how long a world is kept for the room to ask for, and how old a frame may be to be worth a checksum.
const MEMORY: u32 = 5;
const CHECKED: u32 = 10;

/// Why a client cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("the server's frames cannot be read: {0}")]
    Frames(Malformed),
    #[error("the server's checkpoint cannot be read: {0}")]
    Checkpoint(Malformed),
    #[error(transparent)]
    Opaque(#[from] OpaqueError),
}

/// Runs a tick for every seat.
pub struct WholeStep<G: Game> {
    inputs: Vec<G::Input>,
    idle: Vec<Word>,
}

impl<G: Game> Default for WholeStep<G> {
    fn default() -> Self {
        Self { inputs: Vec::new(), idle: vec![0; G::Input::WORDS] }
    }
}

impl<G: Game> WholeStep<G> {
    /// `person` gives a seat's input, or `None` for a bot's seat.
    pub fn run<'a>(
        &mut self,
        world: &mut G::World,
        moment: Moment<G>,
        person: impl Fn(Seat) -> Option<&'a [Word]>,
        events: &mut Vec<Emitted<G::Event>>,
    ) {
        self.inputs.clear();
        self.inputs.extend(
            moment.setup().seats().map(|seat| choose_input(world, moment, seat, person(seat), &self.idle)),
        );
        advance(world, moment, Part::Whole(&self.inputs), &mut NoPast, events);
    }
}

/// A frame that has been run.
pub struct Confirmed<'a, G: Game> {
    pub tick: Tick,
    pub world: &'a Image,
    pub events: &'a [Emitted<G::Event>],
}

pub struct Lockstep<G: Game> {
    pub log: Log,
    /// The last that has been run.
    pub frame: Frame,
    /// The room's newest tick, as far as the client knows.
    pub newest: Tick,
    /// For the room.
    pub remarks: Vec<Remark>,
    schema: Arc<Schema>,
    epoch: u32,
    world: G::World,
    has_ended: bool,
    /// The tick from which it last had to catch up.
    behind_from: Tick,
    progress: Option<f32>,
    /// Of consecutive ticks, up to that of `frame`.
    recent: VecDeque<Image>,
    checkpoint: Option<(Tick, Image)>,
    /// Likewise, those that have not been sent.
    hashes: Vec<u64>,
    step: WholeStep<G>,
    events: Vec<Emitted<G::Event>>,
    spare: Vec<Word>,
}

impl<G: Game> Lockstep<G> {
    pub fn new(schema: Arc<Schema>, setup: &Setup<G>) -> Self {
        let (log, newest, remarks, epoch, has_ended, behind_from) = Default::default();
        let (recent, checkpoint, hashes, step, events, spare) = Default::default();
        let (frame, world) = (Frame::new(&schema.input, setup.seats().len()), start(setup));
        Self {
            log,
            frame,
            newest,
            remarks,
            schema,
            epoch,
            world,
            has_ended,
            behind_from,
            progress: None,
            recent,
            checkpoint,
            hashes,
            step,
            events,
            spare,
        }
    }

    /// That of [`frame`](Self::frame).
    pub fn world(&self) -> &G::World {
        &self.world
    }

    pub fn position(&self) -> Position {
        Position { epoch: self.epoch, last_frame: self.log.last() }
    }

    /// It keeps its world, so a new link needs only the frames since.
    pub fn relink(&mut self) {
        self.epoch = 0;
        self.remarks.clear();
        self.remarks.extend(self.has_ended.then_some(Remark::Ended));
    }

    /// Goes on from a packed world, or from the start.
    pub fn restart(
        &mut self,
        epoch: u32,
        checkpoint: Option<(Tick, &[u8])>,
        setup: &Setup<G>,
    ) -> Result<(), Halt> {
        let tick = checkpoint.map_or(Tick(0), |(tick, _)| tick);
        self.world = match checkpoint {
            Some((tick, packed)) => {
                images::unpack(&self.schema, tick, packed).map_err(Halt::Checkpoint)?.load(&self.schema)?
            }
            None => start(setup),
        };
        (self.epoch, self.frame.tick, self.behind_from, self.has_ended) = (epoch, tick, tick, false);
        self.log.restart(tick);
        self.recent.clear();
        self.hashes.clear();
        Ok(())
    }

    /// Sends the world of a tick, if it is still here and small enough.
    pub fn show(&mut self, tick: Tick) {
        let age = self.frame.tick.0.checked_sub(tick.0);
        let recent = age.and_then(|age| self.recent.iter().nth_back(age as usize));
        let world = recent.or(self.checkpoint.as_ref().filter(|it| it.0 == tick).map(|(_, world)| world));
        let packed = world.map(|world| images::pack(&self.schema, tick, world));
        let packed = packed.filter(|packed| packed.len() <= MAX_CHECKPOINT_BYTES);
        self.remarks.extend(packed.map(|packed| Remark::World(tick, packed.into())));
    }

    /// Whether frames have arrived that the next update would run.
    pub fn has_work(&self) -> bool {
        !self.has_ended && self.frame.tick < self.log.last()
    }

    /// Once the rules have given a result.
    pub fn last_world(&self) -> Option<(Tick, &Image)> {
        self.recent.back().filter(|_| self.has_ended).map(|world| (self.frame.tick, world))
    }

    /// How far it has come, from 0 to 1, while it is over a second behind the room.
    pub fn catching_up(&self) -> Option<f32> {
        self.progress
    }

    /// Runs the frames that have arrived, and hands each recent one to `take`.
    pub fn confirm(
        &mut self,
        setup: &Setup<G>,
        conduct: &mut dyn Conduct,
        mut take: impl FnMut(Confirmed<G>),
    ) -> Result<(), Halt> {
        for _ in 0..FRAMES_AN_UPDATE {
            if !self.has_work() {
                break;
            }
            self.log
                .next(&mut self.frame, (&self.schema.input, G::TICK_RATE), &mut self.spare)
                .map_err(Halt::Frames)?;
            let (tick, frame) = (self.frame.tick, &self.frame);
            self.events.clear();
            self.step.run(&mut self.world, setup.at(tick), |seat| frame.input(seat), &mut self.events);
            self.has_ended = outcome(&self.world, setup.at(tick)).is_some();
            if self.has_ended || self.newest.since(tick) <= CHECKED * G::TICK_RATE {
                self.remember(conduct)?;
                self.recent
                    .back()
                    .into_iter()
                    .for_each(|world| take(Confirmed { tick, world, events: &self.events }));
            } else {
                self.recent.clear();
                self.hashes.clear();
            }
            self.remarks.extend(self.has_ended.then_some(Remark::Ended));
        }
        if self.frame.tick == self.log.last() {
            self.log.restart(self.frame.tick);
        }
        let (done, left) = (self.frame.tick.since(self.behind_from), self.newest.since(self.frame.tick));
        if left > G::TICK_RATE && !self.has_ended {
            self.progress = Some((done as f32 / (done + left) as f32).max(self.progress.unwrap_or(0.0)));
        } else {
            (self.progress, self.behind_from) = (None, self.frame.tick);
        }
        Ok(())
    }

    fn remember(&mut self, conduct: &mut dyn Conduct) -> Result<(), OpaqueError> {
        let (tick, is_full) = (self.frame.tick, self.recent.len() >= (MEMORY * G::TICK_RATE) as usize);
        let mut world = self.recent.pop_front_if(|_| is_full).unwrap_or_else(|| Image::new(&self.schema));
        world.save_frame(&self.schema, tick, &self.world)?;
        if conduct.tamper(tick, &mut world) {
            self.world = world.load_frame(&self.schema, &self.world)?;
        }
        if is_checkpoint(tick, G::TICK_RATE) {
            self.checkpoint = Some((tick, world.clone()));
        }
        self.hashes.push(conduct.checksum(tick, world.hash().0));
        self.recent.push_back(world);
        if self.hashes.len() >= CHECKSUMS_A_REMARK || self.has_ended {
            let (first, hashes) = (tick + 1 - self.hashes.len() as u32, std::mem::take(&mut self.hashes));
            self.remarks.extend(conduct.sends_checksums().then_some(Remark::Sums {
                epoch: self.epoch,
                first,
                hashes,
            }));
        }
        Ok(())
    }
}

fn start<G: Game>(setup: &Setup<G>) -> G::World {
    let mut world = G::start(setup);
    world.quantise(Precision::Exact);
    world
}
