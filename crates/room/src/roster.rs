//! Who holds each seat.

use matchlock_core::{Seat, Seats};
use matchlock_protocol::message::{Notice, Occupant};

pub struct Roster {
    occupants: Vec<Occupant>,
    /// As in `occupants`. It is asked about on every tick.
    bots: Seats,
    /// Seats whose change the clients have not been told.
    changed: Vec<Seat>,
}

impl Roster {
    pub fn of_bots(seats: usize) -> Self {
        let bot = |number: usize| Occupant { name: format!("Bot {number}"), bot: true };
        Self { occupants: (1..=seats).map(bot).collect(), bots: Seats::ALL, changed: Vec::new() }
    }

    pub fn occupants(&self) -> &[Occupant] {
        &self.occupants
    }

    pub fn seat(&mut self, seat: Seat, name: &str) {
        self.occupants[seat.index()] = Occupant { name: name.to_owned(), bot: false };
        self.bots = self.bots.without(Seats::only(seat));
        self.note(seat);
    }

    /// A person's seat keeps their name while a bot stands in.
    #[inline]
    pub fn set_bot(&mut self, seat: Seat, bot: bool) {
        if self.bots.contains(seat) != bot {
            self.bots =
                if bot { self.bots | Seats::only(seat) } else { self.bots.without(Seats::only(seat)) };
            self.occupants[seat.index()].bot = bot;
            self.note(seat);
        }
    }

    pub fn next_change(&mut self) -> Option<Notice> {
        self.changed.pop().map(|seat| Notice::Occupant(seat, self.occupants[seat.index()].clone()))
    }

    fn note(&mut self, seat: Seat) {
        if !self.changed.contains(&seat) {
            self.changed.push(seat);
        }
    }
}
