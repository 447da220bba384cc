//! The room has no map to walk a bot on, so it has a client drive each.

use matchlock_core::{Seat, Seats, Tick};
use matchlock_protocol::inputs::{Batch, ViewLag, has_more};
use matchlock_protocol::quorum::SEAT_BITS;
use matchlock_wire::{BitReader, Layout, Malformed, Word};

use crate::inputs::{Arrival, InputBuffer};

pub struct Bots {
    layout: Layout,
    tick_rate: u32,
    /// By seat: its team-mates, and who drives its bot with what they have sent.
    teams: Vec<Seats>,
    driven: Vec<Option<(Seat, InputBuffer)>>,
    /// Those of the packet that is being read. The ones from `arriving` on are spare.
    batches: Vec<(Seat, Batch)>,
    arriving: usize,
}

impl Bots {
    pub fn new(layout: Layout, teams: Vec<Seats>, tick_rate: u32) -> Self {
        let driven = teams.iter().map(|_| None).collect();
        Self { layout, tick_rate, teams, driven, batches: Vec::new(), arriving: 0 }
    }

    pub fn driver(&self, seat: Seat) -> Option<Seat> {
        self.driven[seat.index()].as_ref().map(|&(driver, _)| driver)
    }

    pub fn buffer(&self, seat: Seat) -> Option<&InputBuffer> {
        self.driven[seat.index()].as_ref().map(|(_, buffer)| buffer)
    }

    pub fn input(&mut self, seat: Seat, tick: Tick) -> Option<(&[Word], ViewLag)> {
        self.driven[seat.index()].as_mut()?.1.take(tick, &self.layout)
    }

    pub fn forget_driver(&mut self, driver: Seat) {
        self.driven.iter_mut().for_each(|driven| drop(driven.take_if(|(seat, _)| *seat == driver)));
    }

    /// Gives each seat that no person plays to one of `drivers`: a team-mate if there is one, since an enemy could make
    /// it stand still. Returns each driver whose bots have changed, with all of them.
    pub fn assign(&mut self, people: Seats, drivers: Seats) -> impl Iterator<Item = (Seat, Seats)> {
        let mut changed = Seats::NONE;
        for seat in (0..self.teams.len() as u8).map(Seat) {
            let team = self.teams[seat.index()];
            let (candidates, turn) = match team & drivers {
                Seats::NONE => (drivers, seat.index()),
                mates => (mates, team.iter().take_while(|&mate| mate != seat).count()),
            };
            let wanted =
                candidates.iter().nth(turn % candidates.len().max(1)).filter(|_| !people.contains(seat));
            if wanted != self.driver(seat) {
                changed |= wanted.into_iter().chain(self.driver(seat)).collect();
                self.driven[seat.index()] =
                    wanted.map(|driver| (driver, InputBuffer::new(&self.layout, self.tick_rate)));
            }
        }
        let seats = || (0..self.teams.len() as u8).map(Seat);
        let told: Vec<_> = changed
            .iter()
            .map(|driver| (driver, seats().filter(|&seat| self.driver(seat) == Some(driver)).collect()))
            .collect();
        told.into_iter()
    }

    /// Reads the end of a packet, and holds it until [`accept`](Self::accept).
    pub fn read(&mut self, input: &mut BitReader) -> Result<(), Malformed> {
        self.arriving = 0;
        while has_more(input)? {
            if self.arriving == self.teams.len() {
                return Err(Malformed("it drives more bots than there are seats"));
            }
            self.batches.resize_with(self.batches.len().max(self.arriving + 1), Default::default);
            let (seat, batch) = &mut self.batches[self.arriving];
            *seat = Seat(input.bits(SEAT_BITS)? as u8);
            batch.read(input, &self.layout)?;
            self.arriving += 1;
        }
        Ok(())
    }

    /// Takes the inputs of the bots that this seat drives, and returns how many of them it refused.
    pub fn accept(&mut self, sender: Seat, arrival: &Arrival) -> u64 {
        let insert = |(seat, batch): &(Seat, Batch)| match self.driven.get_mut(seat.index()) {
            Some(Some((driver, buffer))) if *driver == sender => buffer.insert(batch, &self.layout, arrival),
            _ => 0,
        };
        self.batches[..self.arriving].iter().map(insert).sum()
    }
}
