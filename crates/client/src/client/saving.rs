//! Records what the player really saw: the others as they were received, and the own unit as it was predicted.

use std::time::Duration;

use matchlock_core::{Game, Replicate, Seats, Tick};
use matchlock_protocol::Transport;
use matchlock_protocol::message::Remark;
use matchlock_replay::{Header, Plan};
use matchlock_wire::{Layout, Scalar, Word, segment_position};

use super::Client;
use crate::recording::Recording;

/// After a longer pause between updates, the ticks between are a gap in the recording.
const LONGEST_CATCH_UP: u32 = 4;

impl<G: Game, T: Transport> Client<G, T> {
    /// Starts a recording, unless there is one or the room has not welcomed the client yet. `content` is the packed
    /// form. It is kept in memory, up to 64 MiB.
    pub fn start_recording(&mut self, content: &[u8]) {
        let Some(welcome) = self.welcome().filter(|_| self.recording.is_none()) else { return };
        let header = Header::new(G::NAME, &self.schema, welcome.terms.clone(), content.to_vec());
        let plan = Plan::new(self.schema.clone(), welcome.terms.teams.len());
        self.recording =
            Some(Box::new(Recording::new(&Header { seen_by: Some(welcome.seat), ..header }, plan)));
    }

    /// The replay file of all that has been recorded so far.
    pub fn save_recording(&mut self) -> Option<Vec<u8>> {
        self.recording.as_mut()?.file(self.result.as_ref().map(|(_, outcome)| outcome.clone()))
    }

    /// Whether the room has acknowledged every bookmark that was sent over this link.
    pub(crate) fn are_bookmarks_heard(&self) -> bool {
        self.connection.channel.is_drained()
    }

    /// Sends one that an earlier link may have lost. The recording has it already.
    pub(crate) fn repeat_bookmark(&mut self, note: &str) {
        self.connection.say(&Remark::bookmark(note));
    }

    pub(super) fn record(&mut self, now: Duration) {
        let Some(recorded) = self.recording.as_ref().map(|recording| recording.sample.tick) else { return };
        let Some(start) = self.setup().filter(|_| self.has_world()).map(|setup| setup.start()) else {
            return;
        };
        let clock = self.wholly_predicted().unwrap_or(Tick(self.clocks.view_time(now) as u32));
        let last = self.end().map_or(clock, |end| clock.min(end));
        let first = (recorded + 1).max(start).max(last - LONGEST_CATCH_UP);
        (first.0..=last.0).for_each(|tick| self.record_tick(Tick(tick), now));
    }

    /// The tick on screen, where everything is predicted.
    fn wholly_predicted(&self) -> Option<Tick> {
        let predicted = &self.seated.as_ref().filter(|_| self.is_predicting())?.prediction.predicted;
        predicted.is_whole.then_some(predicted.tick)
    }

    fn record_tick(&mut self, tick: Tick, now: Duration) {
        let time = f64::from(tick.0).min(self.drawn_time(now)).max(self.first_tick.0.into());
        let late = (self.clocks.view_time(now) - f64::from(tick.0)) / f64::from(G::TICK_RATE);
        let share = self.own_share(now.saturating_sub(Duration::try_from_secs_f64(late).unwrap_or_default()));
        let share = self.wholly_predicted().map(|_| 1.0).or(share);
        let (Some(seated), Some(recording)) =
            (&self.seated, self.recording.as_mut().filter(|it| it.wants(tick)))
        else {
            return;
        };
        let (scene, seat) = (seated.scene(&self.mirror, time, share), seated.welcome.seat);
        let Recording { plan, sample, .. } = &mut **recording;
        scene.capture(&mut self.spare.image);
        sample.restart(tick);
        for (index, (rows, table)) in self.spare.image.tables.iter().zip(&self.schema.tables).enumerate() {
            for (id, words) in rows.iter() {
                let record = plan.add_entity(sample, index, id, Seats::only(seat));
                record.copy_from_slice(words);
                if !scene.is_whole() && table.predicts(table.layout.owner(words) == Some(seat.0)) {
                    fly_ahead(&table.layout, record, (scene.own_time() - time + 0.5) as u32);
                }
            }
        }
        let own_tick = Tick(scene.own_time() as u32 + 1);
        if let Some(input) = self.inputs.nearest(own_tick) {
            plan.add_input(sample, seat, Some(input.lag.parts()))
                .copy_from_slice(&input.words[..G::Input::WORDS]);
        }
        for entry in self.journal.unrecorded(tick.0.into()) {
            plan.add_event(sample, Seats::only(seat), entry.predicted.then_some(seat))
                .copy_from_slice(&entry.words);
        }
        recording.write();
    }
}

/// Predicted flights were drawn so many ticks ahead of the rest.
fn fly_ahead(layout: &Layout, record: &mut [Word], ticks: u32) {
    for (column, _) in
        layout.columns.iter().enumerate().filter(|(_, column)| matches!(column.scalar, Scalar::Segment(0..3)))
    {
        record[column] = segment_position(record[column], record[column + 3], ticks);
    }
}
