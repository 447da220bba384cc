//! What has been found against each seat. Only what is repeated flags it.

use matchlock_core::{Flag, Offence, Seat, Tick};

/// How many poses that went too far, on a sound link, flag a seat.
const SPEEDINGS: usize = 5;

pub struct Evidence {
    pub flags: Vec<Flag>,
    /// How many of them the replay has.
    pub recorded: usize,
    dissents: usize,
    /// By seat: its dissents, and its speedings.
    found: Vec<[Vec<Flag>; 2]>,
}

impl Evidence {
    pub fn new(seats: usize, dissents: usize) -> Self {
        Self { flags: Vec::new(), recorded: 0, dissents, found: vec![Default::default(); seats] }
    }

    pub fn note_dissent(&mut self, seat: Seat, tick: Tick, evidence: impl FnOnce() -> String) {
        self.note((seat, 0), self.dissents, || Flag::new(seat, tick, Offence::Dissent, evidence()));
    }

    pub fn note_speed(&mut self, seat: Seat, tick: Tick, excess: f32) {
        let evidence =
            || format!("its unit went {excess:.2} m further than its speed allows, and was put back");
        self.note((seat, 1), SPEEDINGS, || Flag::new(seat, tick, Offence::Speed, evidence()));
    }

    fn note(&mut self, (seat, kind): (Seat, usize), enough: usize, flag: impl FnOnce() -> Flag) {
        let found = &mut self.found[seat.index()][kind];
        if found.len() < enough {
            found.push(flag());
            if found.len() == enough {
                self.flags.extend_from_slice(found);
            }
        }
    }
}
