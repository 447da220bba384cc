//! Gets the frames to one client: in every packet while it keeps up, and on the stream when it is behind.

use matchlock_core::Tick;
use matchlock_protocol::MAX_PACKET;
use matchlock_protocol::lockstep::{Header, Log, Position};
use matchlock_protocol::message::{FRAMES, Notice};
use matchlock_wire::BitWriter;

use crate::inputs::InputBuffer;
use crate::link::Link;

/// Of one run on the stream. It holds the largest frame.
const RUN_BYTES: usize = 128 << 10;

#[derive(Default)]
pub struct Feed {
    /// `None` until the client has said where it is.
    position: Option<Position>,
    /// The last frame that the client has, or that is on the stream.
    assured: Tick,
    /// Whether the last packet could not hold every frame after that.
    is_behind: bool,
    is_new: bool,
}

/// Whether a client can be started afresh.
#[derive(Debug, Clone, Copy)]
pub enum RestartPoint {
    Unheard,
    /// It has just said where it is: at this frame.
    Arriving(Tick),
    Fed,
}

impl Feed {
    pub fn epoch(&self) -> u32 {
        self.position.map_or(0, |position| position.epoch)
    }

    pub fn has(&self, tick: Tick) -> bool {
        self.position.is_some_and(|position| position.last_frame >= tick)
    }

    pub fn acknowledge(&mut self, position: Position, newest: Tick) {
        if position.epoch == self.epoch() && position.last_frame <= newest {
            self.is_new |= self.position.replace(position).is_none();
            self.assured = self.assured.max(position.last_frame);
        }
    }

    pub fn restart_point(&mut self) -> RestartPoint {
        match self.position {
            None => RestartPoint::Unheard,
            Some(position) if std::mem::take(&mut self.is_new) => RestartPoint::Arriving(position.last_frame),
            Some(_) => RestartPoint::Fed,
        }
    }

    /// Has the client go on from a packed world, or from the start.
    pub fn restart(&mut self, link: &mut Link, checkpoint: Option<(Tick, &[u8])>) {
        let (epoch, last_frame) = (self.epoch() + 1, checkpoint.map_or(Tick(0), |(tick, _)| tick));
        let checkpoint = checkpoint.map(|(tick, packed)| (tick, packed.to_vec().into()));
        link.push(&Notice::Restart { epoch, checkpoint }.to_message());
        (self.position, self.assured, self.is_behind) =
            (Some(Position { epoch, last_frame }), last_frame, true);
    }

    /// Puts what packets cannot hold on the stream, as fast as that drains.
    pub fn stream(&mut self, link: &mut Link, log: &Log, out: &mut BitWriter) {
        if self.is_behind && link.channel.backlog() < RUN_BYTES {
            out.clear();
            out.bits(FRAMES.into(), 8);
            self.assured = log.write_run(out, self.assured, RUN_BYTES * 8);
            link.push(out.finish());
            self.is_behind = self.assured < log.last();
        }
    }

    pub fn write(&mut self, out: &mut BitWriter, log: &Log, tick: Tick, inputs: &mut InputBuffer) {
        Header::write(self.position.map(|_| Header { tick, report: inputs.take_report() }), out);
        if self.position.is_some() {
            self.is_behind = log.write_run(out, self.assured, MAX_PACKET * 8) < log.last();
        }
    }
}
