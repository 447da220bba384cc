//! All of one tick, as words.

use std::sync::Arc;

use matchlock_core::{Image, Rows, Schema, Seat, Seats, Tick};
use matchlock_wire::Word;

/// The widths of a match's rows. A row is a record, and after it a few words of the replay's own.
///
/// ```text
/// entity   record | who sees it
/// input    record | 0 for a bot's, or else 1 + its view lag in 32nds of a tick
/// event    record | who witnessed it | 0, or 1 + the seat whose input caused it
/// ```
#[derive(Debug, Clone)]
pub struct Plan {
    pub schema: Arc<Schema>,
    /// A set of seats takes a word for each 32.
    pub(crate) seat_words: usize,
    everyone: Seats,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    pub tick: Tick,
    pub(crate) tables: Vec<Rows>,
    /// By seat.
    pub(crate) inputs: Rows,
    /// In order.
    pub(crate) events: Rows,
}

#[derive(Debug, Clone, Copy)]
pub struct Event<'a> {
    pub words: &'a [Word],
    pub witnesses: Seats,
    pub by: Option<Seat>,
}

impl Plan {
    pub fn new(schema: Arc<Schema>, seats: usize) -> Self {
        Self { schema, seat_words: seats.div_ceil(32), everyone: (0..seats as u8).map(Seat).collect() }
    }

    /// An empty sample. Reusing one does not allocate.
    pub fn sample(&self) -> Sample {
        let Schema { tables, input, event, .. } = &*self.schema;
        Sample {
            tick: Tick(0),
            tables: tables.iter().map(|table| Rows::new(table.layout.words() + self.seat_words)).collect(),
            inputs: Rows::new(input.words() + 1),
            events: Rows::new(event.words() + self.seat_words + 1),
        }
    }

    /// Adds an entity whose id is above all others in its table, and returns its record to be filled in.
    #[inline]
    pub fn add_entity<'a>(
        &self,
        sample: &'a mut Sample,
        table: usize,
        id: u32,
        viewers: Seats,
    ) -> &'a mut [Word] {
        self.with_seats(sample.tables[table].push(id), viewers)
    }

    /// Gives a table all its entities at once, each with its id, record and viewers.
    #[inline]
    pub fn fill_table<'a>(
        &'a self,
        sample: &'a mut Sample,
        table: usize,
        entities: impl Iterator<Item = (u32, &'a [Word], Seats)> + Clone,
    ) {
        let rows = sample.tables[table].reset(entities.clone().map(|(id, ..)| id));
        for (row, (_, record, viewers)) in rows.zip(entities) {
            // Under quorum the world's own row has a word more than the game's.
            self.with_seats(row, viewers)[..record.len()].copy_from_slice(record);
        }
    }

    /// Likewise, for a seat above all others. `lag` is `None` for a bot.
    #[inline]
    pub fn add_input<'a>(&self, sample: &'a mut Sample, seat: Seat, lag: Option<u16>) -> &'a mut [Word] {
        let (record, own) = sample.inputs.push(seat.0.into()).split_at_mut(self.schema.input.words());
        own[0] = lag.map_or(0, |lag| Word::from(lag) + 1);
        record
    }

    #[inline]
    pub fn add_event<'a>(
        &self,
        sample: &'a mut Sample,
        witnesses: Seats,
        by: Option<Seat>,
    ) -> &'a mut [Word] {
        let ordinal = sample.events.ids().len() as u32;
        let (row, cause) =
            sample.events.push(ordinal).split_at_mut(self.schema.event.words() + self.seat_words);
        cause[0] = by.map_or(0, |seat| Word::from(seat.0) + 1);
        self.with_seats(row, witnesses)
    }

    /// Each entity's id, record and viewers.
    pub fn entities<'a>(
        &self,
        sample: &'a Sample,
        table: usize,
    ) -> impl Iterator<Item = (u32, &'a [Word], Seats)> + use<'a> {
        let width = self.schema.tables[table].layout.words();
        sample.tables[table].iter().map(move |(id, row)| (id, &row[..width], seats(&row[width..])))
    }

    pub fn entity<'a>(&self, sample: &'a Sample, table: usize, id: u32) -> Option<(&'a [Word], Seats)> {
        let (record, own) = sample.tables[table].get(id)?.split_at(self.schema.tables[table].layout.words());
        Some((record, seats(own)))
    }

    pub fn inputs<'a>(
        &self,
        sample: &'a Sample,
    ) -> impl Iterator<Item = (Seat, &'a [Word], Option<u16>)> + use<'a> {
        let width = self.schema.input.words();
        let lag = |word: Word| u16::try_from(word.wrapping_sub(1)).ok();
        sample.inputs.iter().map(move |(seat, row)| (Seat(seat as u8), &row[..width], lag(row[width])))
    }

    pub fn events<'a>(&self, sample: &'a Sample) -> impl Iterator<Item = Event<'a>> + use<'a> {
        self.events_in(&sample.events)
    }

    pub(crate) fn events_in<'a>(&self, rows: &'a Rows) -> impl Iterator<Item = Event<'a>> + use<'a> {
        let (width, seat_words) = (self.schema.event.words(), self.seat_words);
        rows.iter().map(move |(_, row)| Event {
            words: &row[..width],
            witnesses: seats(&row[width..][..seat_words]),
            by: u8::try_from(row[width + seat_words].wrapping_sub(1)).ok().map(Seat),
        })
    }

    /// The world alone.
    pub fn image(&self, sample: &Sample) -> Image {
        let mut image = Image::new(&self.schema);
        for (table, rows) in image.tables.iter_mut().enumerate() {
            self.entities(sample, table).for_each(|(id, record, _)| rows.push(id).copy_from_slice(record));
        }
        image
    }

    /// Fills the end of a row, and returns the rest.
    #[inline]
    fn with_seats<'a>(&self, row: &'a mut [Word], seats: Seats) -> &'a mut [Word] {
        let (record, own) = row.split_at_mut(row.len() - self.seat_words);
        let bits = (seats & self.everyone).to_bits();
        own.iter_mut()
            .zip((0..).step_by(32))
            .for_each(|(word, shift): (_, u32)| *word = (bits >> shift) as Word);
        record
    }
}

fn seats(words: &[Word]) -> Seats {
    Seats::from_bits(words.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word as u32)))
}

impl Sample {
    /// The size of its rows.
    pub fn bytes(&self) -> usize {
        self.tables.iter().chain([&self.inputs, &self.events]).map(Rows::bytes).sum()
    }

    /// For as much as it holds now.
    pub fn prefetch(&self) {
        self.tables.iter().chain([&self.inputs, &self.events]).for_each(Rows::prefetch);
    }

    /// Empties it for another tick.
    pub fn restart(&mut self, tick: Tick) {
        self.tick = tick;
        self.tables.iter_mut().chain([&mut self.inputs, &mut self.events]).for_each(Rows::clear);
    }
}
