//! The client's copy of what the room has sent: the recent states of every entity that it may see.

use std::sync::Arc;

use matchlock_core::{Image, Schema, Tick};
use matchlock_protocol::Track;
use matchlock_protocol::snapshot::{Basis, Entries, Header};
use matchlock_wire::{Audience, BitReader, Malformed, Word};

/// How long an entity is kept after it has gone, for a picture that is behind.
const AFTERLIFE_SECONDS: u32 = 2;

pub struct Entity {
    pub id: u32,
    pub track: Track,
    standing: Audience,
}

impl Entity {
    pub fn is_own(&self) -> bool {
        self.standing == Audience::Owner
    }
}

#[derive(Default)]
struct Table {
    /// In the order of their ids.
    entities: Vec<Entity>,
    /// The tracks of forgotten entities, to be used again.
    spare: Vec<Track>,
}

impl Table {
    fn place(&self, id: u32) -> Result<usize, usize> {
        self.entities.binary_search_by_key(&id, |entity| entity.id)
    }
}

/// One item of a snapshot that has been read, and not yet applied.
struct News {
    table: usize,
    id: u32,
    /// The client's standing, and where the record starts in `Mirror::words`. `None` for a removal.
    record: Option<(Audience, usize)>,
}

pub struct Mirror {
    pub schema: Arc<Schema>,
    /// The newest snapshot's. Zero before the first.
    pub tick: Tick,
    tables: Vec<Table>,
    news: Vec<News>,
    words: Vec<Word>,
}

impl Mirror {
    pub fn new(schema: Arc<Schema>) -> Self {
        let tables = schema.tables.iter().map(|_| Table::default()).collect();
        Self { schema, tick: Tick(0), tables, news: Vec::new(), words: Vec::new() }
    }

    pub fn entities(&self, table: usize) -> &[Entity] {
        &self.tables[table].entities
    }

    pub fn entity(&self, table: usize, id: u32) -> Option<&Entity> {
        self.tables[table].place(id).ok().map(|index| &self.tables[table].entities[index])
    }

    /// Whether the world's own fields have arrived.
    pub fn has_world(&self) -> bool {
        self.entity(0, 0).is_some()
    }

    /// The newest state of everything.
    pub fn newest(&self, image: &mut Image) {
        image.clear();
        for (rows, table) in image.tables.iter_mut().zip(&self.tables) {
            for entity in &table.entities {
                if let Some(words) = entity.track.newest() {
                    rows.push(entity.id).copy_from_slice(words);
                }
            }
        }
    }

    /// Takes in a whole snapshot, or nothing of it.
    pub fn receive(&mut self, input: &mut BitReader) -> Result<Header, Malformed> {
        let header = Header::read(input, self.tick)?;
        self.news.clear();
        self.words.clear();
        let mut entries = Entries::default();
        for table in 0..self.tables.len() {
            self.read_table(input, &mut entries, table, &header)?;
        }
        input.finish()?;
        self.apply(header.tick, header.complete);
        Ok(header)
    }

    /// Takes a whole world, of a tick that is later than the last, as if it were a snapshot.
    pub fn take(&mut self, tick: Tick, world: &Image) {
        self.news.clear();
        self.words.clear();
        for (table, (rows, known)) in world.tables.iter().zip(&self.tables).enumerate() {
            for (id, words) in rows.iter() {
                self.news.push(News { table, id, record: Some((Audience::Server, self.words.len())) });
                self.words.extend_from_slice(words);
            }
            let present = known.entities.iter().filter(|entity| entity.track.newest().is_some());
            let gone = present.filter(|entity| rows.get(entity.id).is_none());
            self.news.extend(gone.map(|entity| News { table, id: entity.id, record: None }));
        }
        self.apply(tick, true);
    }

    fn read_table(
        &mut self,
        input: &mut BitReader,
        entries: &mut Entries,
        table: usize,
        header: &Header,
    ) -> Result<(), Malformed> {
        const NO_BASELINE: Malformed = Malformed("it is coded against a state that never arrived");
        let (layout, known) = (&self.schema.tables[table].layout, &self.tables[table]);
        while let Some((id, basis)) = entries.read(input, header)? {
            let (standing, baseline) = match basis {
                Basis::Gone => {
                    self.news.push(News { table, id, record: None });
                    continue;
                }
                Basis::Whole(standing) => (standing, None),
                Basis::Delta(ticks) => {
                    let entity = &known.entities[known.place(id).map_err(|_| NO_BASELINE)?];
                    (entity.standing, Some(entity.track.baseline(ticks, header.tick).ok_or(NO_BASELINE)?))
                }
            };
            let start = self.words.len();
            self.words.resize(start + layout.words(), 0);
            layout.codec(standing).read(input, header.tick.0, &mut self.words[start..], baseline)?;
            self.news.push(News { table, id, record: Some((standing, start)) });
        }
        Ok(())
    }

    fn apply(&mut self, tick: Tick, is_complete: bool) {
        self.tick = tick;
        // Twice the room's depth holds every baseline that the room can still name.
        let depth = 2 * Track::room_depth(self.schema.tick_rate);
        for &News { table, id, record } in &self.news {
            let (width, table) = (self.schema.tables[table].layout.words(), &mut self.tables[table]);
            let index = match (table.place(id), record) {
                (Ok(index), _) => index,
                (Err(_), None) => continue,
                (Err(index), Some((standing, _))) => {
                    let track = table.spare.pop().unwrap_or_else(|| Track::new(width, depth));
                    table.entities.insert(index, Entity { id, track, standing });
                    index
                }
            };
            let entity = &mut table.entities[index];
            let state = record.map(|(_, start)| &self.words[start..][..width]);
            entity.standing = record.map_or(entity.standing, |(standing, _)| standing);
            if entity.track.newest() == state {
                entity.track.confirm(tick);
            } else {
                entity.track.push(tick, state);
            }
        }

        let forgotten = tick - AFTERLIFE_SECONDS * self.schema.tick_rate;
        for Table { entities, spare } in &mut self.tables {
            let gone = entities.extract_if(.., |entity| {
                if is_complete {
                    entity.track.confirm(tick);
                }
                entity.track.gone_since().is_some_and(|since| since < forgotten)
            });
            for mut entity in gone {
                entity.track.clear();
                spare.push(entity.track);
            }
        }
    }
}
