//! The recent states of every entity, and who may see it. All seats share one history.

use std::any::TypeId;
use std::cell::Cell;
use std::sync::Arc;

use matchlock_core::{Replicate, Schema, Seat, Seats, Tick, Visibility};
use matchlock_protocol::Track;
use matchlock_wire::{Audience, Precision, TableLayout, Word};

/// Where a table keeps an entity. A slot is used again after its entity has gone; an id never is.
pub type Slot = usize;

pub struct Entity {
    /// Its states, with the server's own fields left at zero.
    pub track: Track,
    /// For each standing but the server's, the last tick on which something that it receives changed.
    changed: [Tick; 3],
    owner: Seats,
    team: Seats,
    /// The seats that the collection's audience allows.
    allowed: Seats,
    pub receivers: Seats,
    /// The seats to which its news matters most.
    pub favoured: Seats,
}

impl Entity {
    /// A seat's standing towards it, or `None` if the seat may not see it.
    #[inline]
    pub fn standing(&self, seat: Seats) -> Option<Audience> {
        let among = |seats: Seats| !(seats & seat).is_empty();
        among(self.receivers).then(|| match (among(self.owner), among(self.team)) {
            (true, _) => Audience::Owner,
            (_, true) => Audience::Team,
            _ => Audience::All,
        })
    }

    #[inline]
    pub fn changed(&self, standing: Audience) -> Tick {
        self.changed[standing as usize]
    }

    fn show(&mut self, seats: Seats) {
        self.receivers = (seats | self.owner) & self.allowed;
    }

    /// `teams` holds each seat's team-mates. Returns whether it has changed.
    fn record(&mut self, table: &TableLayout, tick: Tick, words: &[Word], teams: &[Seats]) -> bool {
        let widest_change = match self.track.newest() {
            Some(old) if old == words => {
                self.track.confirm(tick);
                return false;
            }
            Some(old) => {
                let columns = table.layout.columns.iter().zip(old.iter().zip(words));
                let changed = columns.filter(|(_, (old, new))| old != new);
                changed.map(|(column, _)| column.audience).min().unwrap_or(Audience::All)
            }
            None => Audience::All,
        };
        let born = self.track.newest().is_none();
        self.changed[widest_change as usize..].fill(tick);
        self.track.push(tick, Some(words));

        let seat = table.layout.owner(words).filter(|&seat| usize::from(seat) < teams.len()).map(Seat);
        let owner = seat.map_or(Seats::NONE, Seats::only);
        if born || owner != self.owner {
            let shown = if born || self.receivers == self.allowed { Seats::ALL } else { self.receivers };
            self.owner = owner;
            self.team = seat.map_or(Seats::NONE, |seat| teams[seat.index()]);
            self.allowed = match table.audience {
                Audience::All => Seats::ALL,
                Audience::Team => self.team,
                Audience::Owner => owner,
                Audience::Server => Seats::NONE,
            };
            self.show(shown);
        }
        true
    }
}

#[derive(Default)]
pub struct Table {
    pub slots: Vec<Entity>,
    /// By slot: the seats that may lack news of it. Each takes itself off once it is up to date, and from then on
    /// passes the entity by without reading it.
    pub behind: Vec<Cell<Seats>>,
    /// In the order of their ids.
    pub live: Vec<(u32, Slot)>,
    /// Those that went on this tick. Their slots are free from the next.
    pub despawned: Vec<(u32, Slot)>,
    free: Vec<Slot>,
    previous: Vec<(u32, Slot)>,
    /// The columns that no client receives.
    secret: Vec<usize>,
    words: Vec<Word>,
}

impl Table {
    fn new(table: &TableLayout) -> Self {
        let columns = table.layout.columns.iter().enumerate();
        let secret = columns.filter(|(_, column)| column.audience == Audience::Server);
        Self {
            secret: secret.map(|(index, _)| index).collect(),
            words: vec![0; table.layout.words()],
            ..Self::default()
        }
    }

    pub fn find(&self, id: u32) -> Option<Slot> {
        let search = |entities: &[(u32, Slot)]| {
            entities.binary_search_by_key(&id, |&(id, _)| id).ok().map(|index| entities[index].1)
        };
        search(&self.live).or_else(|| search(&self.despawned))
    }

    fn record(
        &mut self,
        table: &TableLayout,
        at: Recording,
        ids: &[u32],
        store: impl Fn(usize, &mut [Word]),
    ) {
        self.free.extend(self.despawned.drain(..).map(|(_, slot)| slot));
        let mut previous = std::mem::replace(&mut self.live, std::mem::take(&mut self.previous));
        let mut earlier = previous.drain(..).peekable();
        for (row, &id) in ids.iter().enumerate() {
            self.despawned.extend(std::iter::from_fn(|| earlier.next_if(|&(old, _)| old < id)));
            let slot = match earlier.next_if(|&(old, _)| old == id) {
                Some((_, slot)) => slot,
                None => self.vacant_slot(at.depth),
            };
            self.live.push((id, slot));
            store(row, &mut self.words);
            self.secret.iter().for_each(|&column| self.words[column] = 0);
            if self.slots[slot].record(table, at.tick, &self.words, at.teams) {
                self.behind[slot].set(Seats::ALL);
            }
        }
        self.despawned.extend(earlier);
        self.previous = previous;
    }

    fn vacant_slot(&mut self, depth: usize) -> Slot {
        if let Some(slot) = self.free.pop() {
            self.slots[slot].track.clear();
            self.slots[slot].favoured = Seats::NONE;
            return slot;
        }
        self.behind.push(Cell::default());
        self.slots.push(Entity {
            track: Track::new(self.words.len(), depth),
            changed: [Tick(0); 3],
            owner: Seats::NONE,
            team: Seats::NONE,
            allowed: Seats::NONE,
            receivers: Seats::NONE,
            favoured: Seats::NONE,
        });
        self.slots.len() - 1
    }
}

#[derive(Clone, Copy)]
struct Recording<'a> {
    tick: Tick,
    depth: usize,
    teams: &'a [Seats],
}

pub struct History {
    pub schema: Arc<Schema>,
    pub tables: Vec<Table>,
    /// The newest tick recorded.
    pub tick: Tick,
    teams: Vec<Seats>,
}

impl History {
    /// `teams` holds each seat's team-mates.
    pub fn new(schema: Arc<Schema>, teams: Vec<Seats>) -> Self {
        Self { tables: schema.tables.iter().map(Table::new).collect(), schema, tick: Tick(0), teams }
    }

    pub fn record<World: Replicate>(&mut self, tick: Tick, world: &World) {
        self.tick = tick;
        let at = Recording { tick, depth: Track::room_depth(self.schema.tick_rate), teams: &self.teams };
        let mut tables = self.tables.iter_mut().zip(&self.schema.tables);
        if let Some((own, layout)) = tables.next() {
            own.record(layout, at, &[0], |_, words| world.store(Precision::Exact, words));
        }
        world.tables(&mut |rows| match tables.next() {
            Some((table, layout)) if layout.audience != Audience::Server => {
                table.record(layout, at, rows.ids(), |row, words| rows.store_row(row, words));
            }
            _ => {}
        });
    }

    /// The table and slot of an entity that is alive or went on this tick.
    pub fn find(&self, entity_type: TypeId, id: u32) -> Option<(usize, Slot)> {
        let table = self.schema.table_of(entity_type)?;
        Some((table, self.tables[table].find(id)?))
    }
}

impl Visibility for History {
    fn seen_by(&self, entity_type: TypeId, id: u32) -> Seats {
        self.find(entity_type, id)
            .map_or(Seats::NONE, |(table, slot)| self.tables[table].slots[slot].receivers)
    }

    fn show(&mut self, entity_type: TypeId, id: u32, seats: Seats) {
        if let Some((table, slot)) = self.find(entity_type, id) {
            let Table { slots, behind, .. } = &mut self.tables[table];
            let before = slots[slot].receivers;
            slots[slot].show(seats);
            if slots[slot].receivers != before {
                behind[slot].set(Seats::ALL);
            }
        }
    }

    fn favour(&mut self, entity_type: TypeId, id: u32, seats: Seats) {
        if let Some((table, slot)) = self.find(entity_type, id) {
            self.tables[table].slots[slot].favoured = seats;
        }
    }
}
