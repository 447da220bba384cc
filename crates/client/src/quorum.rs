//! A client's duties under quorum: it judges everyone's shots, and drives the bots that the room gives it.

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Game, Image, NoPast, Part, Phases, Replicate, Schema, Seat, Setup, Tick, advance};
use matchlock_protocol::MAX_PACKET;
use matchlock_protocol::inputs::ViewLag;
use matchlock_protocol::message::Remark;
use matchlock_protocol::quorum::{Docket, SEAT_BITS, Witness};
use matchlock_wire::{BitReader, BitWriter, Layout, Malformed, Precision};

use crate::Conduct;
use crate::autopilot::remember;
use crate::inputs::{Departure, Inputs};

/// In how many packets a bot's input goes. A pose says all that the ones before it did.
const REPEATS: usize = 2;

/// In seconds: a bot stands while the newest world is older than this.
const STALEST: f32 = 1.0;

/// A bot's seat, and the end of the list.
const BOT_BITS: usize = 16;

struct Bot {
    seat: Seat,
    inputs: Inputs,
    /// The world as the bot last left it.
    memory: Image,
}

pub struct Juror<G: Game> {
    schema: Arc<Schema>,
    phases: Phases<G>,
    witness: Witness<G>,
    docket: Docket,
    bots: Vec<Bot>,
    /// The last tick that they have an input for.
    driven: Tick,
    world: G::World,
    seen: Image,
}

impl<G: Game> Juror<G> {
    pub fn new(schema: &Arc<Schema>) -> Option<Self> {
        Some(Self {
            schema: schema.clone(),
            phases: G::phases()?,
            witness: Witness::new(schema.clone(), G::phases()?),
            docket: Docket::new(schema),
            bots: Vec::new(),
            driven: Tick(0),
            world: Schema::blank(),
            seen: Image::new(schema),
        })
    }

    /// Takes a docket, and returns the votes on the shots that end on its tick.
    pub fn judge(
        &mut self,
        mut message: BitReader,
        setup: &Setup<G>,
        conduct: &mut dyn Conduct,
    ) -> Result<Option<Remark>, Malformed> {
        let layouts = self.schema.quorum.as_ref().ok_or(Malformed("this game has no quorum"))?;
        self.docket.read(&mut message, (&self.schema, &layouts.shot), self.witness.newest())?;
        let mut votes = Vec::new();
        self.witness.observe(&self.docket, setup, |shot, mut vote| {
            conduct.vote(shot, &mut vote, &self.docket.world);
            votes.push(vote);
        });
        Ok((!votes.is_empty()).then_some(Remark::Votes(votes)))
    }

    pub fn assign(&mut self, seats: &[Seat], layout: &Layout) {
        self.bots.retain(|bot| seats.contains(&bot.seat));
        for &seat in seats {
            if self.bots.iter().all(|bot| bot.seat != seat) {
                let mut inputs = Inputs::new(&self.schema);
                inputs.width = layout.words();
                self.bots.push(Bot { seat, inputs, memory: Image::new(&self.schema) });
            }
        }
    }

    pub fn overrule(&mut self, seat: Seat) {
        self.bots.iter_mut().filter(|bot| bot.seat == seat).for_each(|bot| bot.inputs.forget_poses());
    }

    /// The next tick for which bots need inputs, if there are any.
    pub fn next_tick(&self) -> Option<Tick> {
        (!self.bots.is_empty()).then_some(self.driven + 1)
    }

    /// Has each bot decide, and walks it from the newest world up to `due`.
    pub fn drive(&mut self, due: Tick, setup: &Setup<G>) {
        self.driven = due;
        let Some((known, world)) = self.witness.newest().filter(|it| due.since(it.0) <= setup.ticks(STALEST))
        else {
            return;
        };
        let mut events = Vec::new();
        for Bot { seat, inputs, memory } in &mut self.bots {
            self.seen.copy_from(world);
            remember(&self.schema, memory, &mut self.seen);
            self.seen.restore(&mut self.world);
            let first_new = inputs.first_missing(due).max(known + 1);
            for tick in (known.0 + 1..=due.0).map(Tick) {
                let moment = setup.at(tick);
                if tick >= first_new {
                    let chosen =
                        (tick > setup.start()).then(|| G::bot(&mut self.world, *seat, &moment)).flatten();
                    let input = chosen.unwrap_or_else(Schema::blank);
                    inputs.set(&self.schema.input, |words| input.store(Precision::Exact, words));
                    let lag = ViewLag::from_ticks(tick.since(known).into());
                    inputs.take(tick, lag, Departure { at: Duration::ZERO, offset: 0.0 });
                }
                let Some(input) = inputs.nearest(tick).filter(|input| input.tick == tick) else { continue };
                let input = G::Input::read(Precision::Exact, &input.words);
                advance(&mut self.world, moment, Part::Predicted(*seat, &input), &mut NoPast, &mut events);
                inputs
                    .pose_mut(tick)
                    .into_iter()
                    .for_each(|pose| self.phases.keep_pose(&mut self.world, *seat, pose));
            }
            memory.capture(&self.world);
        }
    }

    /// Writes the bots' newest inputs. If not all fit in the packet, they take turns.
    pub fn write(&mut self, out: &mut BitWriter, layout: &Layout) {
        let (limit, mut written) = (MAX_PACKET * 8 - BOT_BITS, 0);
        for bot in &mut self.bots {
            if out.bit_len() + BOT_BITS > limit {
                break;
            }
            out.flag(true);
            out.bits(bot.seat.0.into(), SEAT_BITS);
            let before = out.bit_len();
            bot.inputs.repeat_at_most(REPEATS);
            bot.inputs.write(out, layout, limit);
            written += usize::from(out.bit_len() > before + BOT_BITS);
        }
        self.bots.rotate_left(written);
    }
}
