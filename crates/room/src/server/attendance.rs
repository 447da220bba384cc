//! Counts how much of a match a person has played in each seat.

use matchlock_core::{Attendance, Replicate, Seat};
use matchlock_wire::{Precision, Word, differ, prefetch};

/// An input that stays the same for longer is nobody's doing.
const IDLE_SECONDS: u32 = 30;

pub struct RollCall {
    /// By seat.
    seats: Vec<Entry>,
    /// The longest stretch that is not idle, in ticks.
    patience: u32,
    /// A spare record, and then each seat's last input.
    inputs: Vec<Word>,
}

#[derive(Clone, Default)]
struct Entry {
    attendance: Attendance,
    /// The ticks in a row, up to the last, on which a person has given the same input.
    stretch: u32,
}

impl RollCall {
    pub fn new(seats: usize, input_words: usize, tick_rate: u32) -> Self {
        let inputs = vec![0; (1 + seats) * input_words];
        Self { seats: vec![Entry::default(); seats], patience: IDLE_SECONDS * tick_rate, inputs }
    }

    pub fn prefetch(&self) {
        prefetch(&self.seats[..]);
        prefetch(&self.inputs[..]);
    }

    /// Counts a tick on which a seat was not out. `person` is its input, unless a bot played.
    pub fn count<Input: Replicate>(&mut self, seat: Seat, person: Option<&Input>) {
        let Entry { attendance, stretch } = &mut self.seats[seat.index()];
        attendance.needed += 1;
        let Some(person) = person else {
            (attendance.absent, *stretch) = (attendance.absent + 1, 0);
            return;
        };
        let (new, inputs) = self.inputs.split_at_mut(Input::WORDS);
        let old = &mut inputs[seat.index() * Input::WORDS..][..Input::WORDS];
        person.store(Precision::Exact, new);
        if differ(old, new) {
            old.copy_from_slice(new);
            *stretch = 0;
        }
        *stretch += 1;
        if *stretch > self.patience {
            // Only now does the stretch so far turn out to have been idle.
            attendance.idle += if *stretch == self.patience + 1 { *stretch } else { 1 };
        }
    }

    /// Passes over a tick on which a seat was out.
    pub fn excuse(&mut self, seat: Seat) {
        self.seats[seat.index()].stretch = 0;
    }

    pub fn attendance(&self) -> Vec<Attendance> {
        self.seats.iter().map(|entry| entry.attendance).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At one tick a second. Each stretch is an input, or `None` for a bot's, and its length.
    fn after(stretches: &[(Option<u8>, u32)]) -> Attendance {
        let mut roll = RollCall::new(1, u8::WORDS, 1);
        for &(input, ticks) in stretches {
            (0..ticks).for_each(|_| roll.count(Seat(0), input.as_ref()));
        }
        roll.attendance()[0]
    }

    #[test]
    fn a_stretch_counts_whole_once_it_is_over_thirty_seconds() {
        assert_eq!(after(&[(Some(0), 30), (Some(1), 30)]), Attendance::new(60, 0, 0));
        assert_eq!(after(&[(Some(0), 31), (Some(1), 5), (Some(0), 40)]), Attendance::new(76, 0, 71));
    }

    #[test]
    fn an_absence_is_not_idling_and_ends_a_stretch() {
        assert_eq!(after(&[(Some(0), 20), (None, 40), (Some(0), 20)]), Attendance::new(80, 40, 0));
    }
}
