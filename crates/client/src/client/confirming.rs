//! Under lockstep: runs the frames that have arrived, and treats their worlds as snapshots.

use std::time::Duration;

use matchlock_core::{Game, Replicate, Tick, copy_opaque};
use matchlock_protocol::Transport;
use matchlock_wire::Precision;

use super::Client;
use crate::Disconnect;
use crate::lockstep::Confirmed;

impl<G: Game, T: Transport> Client<G, T> {
    /// Under lockstep, gives a bot's world the opaque state of the newest that has been run.
    pub(crate) fn share_opaque(&self, world: &mut G::World) {
        let (Some(lockstep), Some(seated)) = (&self.lockstep, &self.seated) else { return };
        copy_opaque(if self.is_predicting() { seated.prediction.world() } else { lockstep.world() }, world);
    }

    pub(super) fn confirm(&mut self, now: Duration) {
        let (known, is_predicting, view_time) =
            (self.mirror.tick, self.is_predicting(), self.clocks.view_time(now));
        let (Some(lockstep), Some(seated)) = (&mut self.lockstep, &self.seated) else { return };
        let (seat, shown_from) = (seated.welcome.seat, lockstep.newest - G::TICK_RATE);
        let run = lockstep.confirm(
            &seated.prediction.setup,
            &mut *self.conduct,
            |Confirmed { tick, world, events }| {
                // After a restart, these frames have been shown before.
                if tick <= self.mirror.tick || tick < shown_from {
                    return;
                }
                self.mirror.take(tick, world);
                // A predicted picture is past this tick, so its events begin now.
                let time = if is_predicting { view_time } else { tick.0.into() };
                for emitted in events {
                    emitted.event.store(Precision::Exact, &mut self.spare.words);
                    self.journal.hear(
                        &self.schema.event,
                        (tick, time),
                        &self.spare.words,
                        emitted.by == Some(seat),
                    );
                }
            },
        );
        // The last world is shown however long ago it was, and a new link needs it again.
        if let Some((tick, world)) = lockstep.last_world().filter(|&(tick, _)| tick > self.mirror.tick) {
            self.mirror.take(tick, world);
        }
        lockstep.remarks.drain(..).for_each(|remark| self.connection.say(&remark));
        if let Err(halt) = run {
            self.connection.end(Disconnect::Halted(halt.to_string()));
        }
        if self.mirror.tick > known {
            if known == Tick(0) {
                self.first_tick = self.mirror.tick;
            }
            self.reconcile(now);
        }
    }
}
