//! What really happened, and what each seat was allowed to know of it. It is worked out here from the room's world
//! and the game's own `sight`, without the room's bookkeeping, so that it can check that.

use std::any::TypeId;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use matchlock_core::{
    AnyId, Authority, Game, Image, Replicate, Schema, Seat, Seats, Sight, Tick, Visibility,
};
use matchlock_room::ServerRoom;
use matchlock_wire::{Audience, Precision, Word};

/// How long the past is kept, in seconds: longer than a link can be silent and live.
const MEMORY: u32 = 40;

/// Who owns an entity, and who receives it.
#[derive(Debug, Clone, Copy)]
pub struct Viewers {
    pub owner: Seats,
    pub team: Seats,
    pub all: Seats,
}

impl Viewers {
    fn standing(self, seat: Seat) -> Option<Audience> {
        let circles = [(self.owner, Audience::Owner), (self.team, Audience::Team), (self.all, Audience::All)];
        let narrowest = circles.into_iter().find(|(seats, _)| seats.contains(seat));
        narrowest.filter(|_| self.all.contains(seat)).map(|(_, standing)| standing)
    }
}

pub struct Happening {
    pub words: Vec<Word>,
    pub by: Option<Seat>,
    pub witnesses: Seats,
    pub hit: Option<AnyId>,
}

/// One tick.
pub struct Fact {
    pub tick: Tick,
    pub image: Image,
    /// By table and row.
    pub viewers: Vec<Vec<Viewers>>,
    pub events: Vec<Happening>,
    /// Under lockstep every client has all of it.
    is_open: bool,
}

impl Fact {
    /// Fills `words` with what a seat may know of an entity, and says whether that is anything.
    pub fn known(&self, schema: &Schema, seat: Seat, table: usize, id: u32, words: &mut Vec<Word>) -> bool {
        let rows = &self.image.tables[table];
        let Ok(row) = rows.ids().binary_search(&id) else { return false };
        let standing =
            self.is_open.then_some(Audience::Server).or_else(|| self.viewers[table][row].standing(seat));
        let Some(standing) = standing else { return false };
        words.clear();
        words.extend_from_slice(rows.row(row));
        schema.tables[table].layout.conceal(standing, words);
        true
    }

    pub fn view_of(&self, schema: &Schema, seat: Seat) -> Image {
        let (mut view, mut words) = (Image::new(schema), Vec::new());
        for (table, rows) in self.image.tables.iter().enumerate() {
            for &id in rows.ids() {
                if self.known(schema, seat, table, id, &mut words) {
                    view.tables[table].push(id).copy_from_slice(&words);
                }
            }
        }
        view
    }
}

/// The game's answers on who sees what, for the entities that are alive or have just gone.
struct Answers {
    schema: Arc<Schema>,
    entities: BTreeMap<(usize, u32), Answer>,
}

struct Answer {
    shown: Seats,
    owner: Seats,
    team: Seats,
    alive_at: Tick,
}

impl Answers {
    fn viewers(&self, table: usize, id: u32) -> Option<Viewers> {
        let &Answer { shown, owner, team, .. } = self.entities.get(&(table, id))?;
        let allowed = [Seats::ALL, team, owner, Seats::NONE][self.schema.tables[table].audience as usize];
        Some(Viewers { owner, team, all: (shown | owner) & allowed })
    }
}

impl Visibility for Answers {
    fn seen_by(&self, entity_type: TypeId, id: u32) -> Seats {
        let viewers = self.schema.table_of(entity_type).and_then(|table| self.viewers(table, id));
        viewers.map_or(Seats::NONE, |viewers| viewers.all)
    }

    fn show(&mut self, entity_type: TypeId, id: u32, seats: Seats) {
        if let Some(answer) =
            self.schema.table_of(entity_type).and_then(|table| self.entities.get_mut(&(table, id)))
        {
            answer.shown = seats;
        }
    }
}

pub struct Truth {
    pub schema: Arc<Schema>,
    answers: Answers,
    /// Of consecutive ticks.
    facts: VecDeque<Fact>,
}

impl Truth {
    pub fn new(schema: Arc<Schema>) -> Self {
        Self {
            answers: Answers { schema: schema.clone(), entities: BTreeMap::new() },
            schema,
            facts: VecDeque::new(),
        }
    }

    pub fn newest(&self) -> Option<&Fact> {
        self.facts.back()
    }

    pub fn at(&self, tick: Tick) -> Option<&Fact> {
        self.facts.get(tick.0.checked_sub(self.facts.front()?.tick.0)? as usize)
    }

    /// Whether a tick is too long ago to be checked against.
    pub fn has_forgotten(&self, tick: Tick) -> bool {
        self.facts.front().is_some_and(|oldest| tick < oldest.tick)
    }

    /// Notes the tick that the room has just run. `stepped` is false once the match has ended.
    pub fn record<G: Game>(&mut self, room: &ServerRoom<G>, stepped: bool) {
        let (tick, setup, world) = (room.current_tick(), room.setup(), room.world());
        let image = Image::of(&self.schema, world);
        for (table, rows) in image.tables.iter().enumerate() {
            for (id, words) in rows.iter() {
                let seat = self.schema.tables[table].layout.owner(words).map(Seat);
                let seat = seat.filter(|seat| seat.index() < setup.seats().len());
                let owner = seat.map_or(Seats::NONE, Seats::only);
                let team = seat.map_or(Seats::NONE, |seat| setup.members(setup.team(seat)));
                let shown = self.answers.entities.get(&(table, id)).map_or(Seats::ALL, |answer| answer.shown);
                self.answers.entities.insert((table, id), Answer { shown, owner, team, alive_at: tick });
            }
        }
        self.answers.entities.retain(|_, answer| tick.since(answer.alive_at) <= 1);

        let is_open = setup.authority() == Authority::Lockstep;
        let mut sight = Sight::new(setup.at(tick), &mut self.answers);
        if stepped && !is_open {
            G::sight(world, &mut sight);
        }
        let events = room.events().iter().map(|emitted| {
            let mut words = vec![0; G::Event::WORDS];
            emitted.event.store(Precision::Exact, &mut words);
            let witnesses = G::witnesses(&emitted.event, world, &sight) | emitted.by.into_iter().collect();
            let witnesses = if is_open { Seats::ALL } else { witnesses };
            Happening { words, by: emitted.by, witnesses, hit: G::instant_hit(&emitted.event) }
        });
        let events = events.collect();

        let viewers = image.tables.iter().enumerate().map(|(table, rows)| {
            rows.ids().iter().filter_map(|&id| self.answers.viewers(table, id)).collect()
        });
        self.facts.push_back(Fact { tick, viewers: viewers.collect(), image, events, is_open });
        if self.facts.len() > (MEMORY * G::TICK_RATE) as usize {
            self.facts.pop_front();
        }
    }
}
