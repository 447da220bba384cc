//! What one client has been sent and has acknowledged. It holds ticks and packet numbers, never states.

use matchlock_core::{Seats, Tick};
use matchlock_protocol::snapshot::BaselineTicks;
use matchlock_protocol::{Acks, Channel, Deliveries};
use matchlock_wire::Audience;

use super::history::{History, Slot};

/// What a tick of waiting adds to an item's priority.
const PREDICTED_URGENCY: f32 = 1e6;
const REMOVAL_URGENCY: f32 = 8.0;
const BIRTH_URGENCY: f32 = 2.0;
const FAVOUR: f32 = 8.0;

#[derive(Clone, Copy, Default)]
pub struct Known {
    /// `None` while the client has no reason to hold the entity.
    pub standing: Option<Audience>,
    /// The two newest acknowledged snapshots that carried it.
    pub baseline: Option<BaselineTicks>,
    /// The newest snapshot that carried it.
    sent: Option<Tick>,
    priority: f32,
    deliveries: Deliveries,
}

struct Removal {
    id: u32,
    priority: f32,
    deliveries: Deliveries,
}

#[derive(Default)]
struct TableKnowledge {
    /// By slot.
    entities: Vec<Known>,
    /// In the order of their ids.
    removals: Vec<Removal>,
}

impl TableKnowledge {
    fn forget(&mut self, id: u32, slot: Slot) {
        let was_sent = self.entities.get_mut(slot).is_some_and(|known| std::mem::take(known).sent.is_some());
        if let (true, Err(index)) = (was_sent, self.removal(id)) {
            self.removals.insert(index, Removal { id, priority: 0.0, deliveries: Deliveries::default() });
        }
    }

    fn removal(&self, id: u32) -> Result<usize, usize> {
        self.removals.binary_search_by_key(&id, |removal| removal.id)
    }
}

/// One piece of news. The derived order is that of a snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub table: usize,
    pub removal: bool,
    pub id: u32,
    pub slot: Slot,
}

pub struct Knowledge {
    seat: Seats,
    tables: Vec<TableKnowledge>,
    /// The tick of each recent packet. It is zero for one that held no snapshot.
    ticks: [Tick; Acks::WINDOW],
    /// Whether the client had acknowledged everything when news was last gathered.
    settled: bool,
    /// Until news has been gathered for the first time.
    is_new: bool,
}

impl Knowledge {
    pub fn new(seat: Seats, tables: usize) -> Self {
        let tables = std::iter::repeat_with(TableKnowledge::default).take(tables).collect();
        Self { seat, tables, ticks: [Tick(0); Acks::WINDOW], settled: false, is_new: true }
    }

    pub fn is_settled(&self) -> bool {
        self.settled
    }

    #[inline]
    pub fn of(&self, item: Item) -> &Known {
        &self.tables[item.table].entities[item.slot]
    }

    /// The tick of one of the last 128 packets.
    pub fn tick_of(&self, packet: u64, channel: &Channel) -> Option<Tick> {
        tick_of(&self.ticks, packet, channel)
    }

    /// The two newest snapshots that the client has acknowledged.
    pub fn usual_baseline(&self, channel: &Channel) -> Option<BaselineTicks> {
        advanced(None, channel.acks().iter().map_while(|packet| self.tick_of(packet, channel)))
    }

    /// Call it on every tick, with or without a packet: the slots are used again on the next.
    pub fn note_despawns(&mut self, history: &History) {
        for (knowledge, table) in self.tables.iter_mut().zip(&history.tables) {
            table.despawned.iter().for_each(|&(id, slot)| knowledge.forget(id, slot));
        }
    }

    /// Lists, with priorities, what the packet just begun should say.
    pub fn gather(&mut self, history: &History, channel: &Channel, news: &mut Vec<(Item, f32)>) {
        news.clear();
        self.settled = true;
        self.ticks[channel.sent() as usize % Acks::WINDOW] = history.tick;
        let units = history.schema.units();
        for table in 0..self.tables.len() {
            self.gather_records(table, units == Some(table), history, channel, news);
            self.gather_removals(table, channel, news);
        }
        self.is_new = false;
    }

    fn gather_records(
        &mut self,
        table: usize,
        holds_units: bool,
        history: &History,
        channel: &Channel,
        news: &mut Vec<(Item, f32)>,
    ) {
        let (knowledge, entities) = (&mut self.tables[table], &history.tables[table]);
        let is_first = self.is_new;
        knowledge.entities.resize(entities.slots.len(), Known::default());
        for &(id, slot) in &entities.live {
            let behind = &entities.behind[slot];
            if (behind.get() & self.seat).is_empty() && !is_first {
                continue;
            }
            behind.set(behind.get().without(self.seat));
            let entity = &entities.slots[slot];
            let standing = entity.standing(self.seat);
            if knowledge.entities[slot].standing != standing {
                // A client that is told of a new standing still holds the entity, so it may need a removal later.
                let held = knowledge.removal(id).map(|index| knowledge.removals.remove(index)).is_ok();
                let sent = knowledge.entities[slot].sent.is_some() || held;
                knowledge.entities[slot] =
                    Known { standing, sent: sent.then_some(Tick(0)), ..Known::default() };
                if standing.is_none() {
                    knowledge.forget(id, slot);
                }
            }
            let Some(standing) = standing else { continue };

            let known = &mut knowledge.entities[slot];
            if known.sent > known.baseline.map(|ticks| ticks.newest) {
                let acknowledged = known.deliveries.acknowledged(channel.acks());
                let ticks = acknowledged.map_while(|packet| tick_of(&self.ticks, packet, channel));
                known.baseline = advanced(known.baseline, ticks);
            }
            let (changed, own) = (entity.changed(standing), standing == Audience::Owner);
            let up_to_date = known.baseline.is_some_and(|ticks| changed <= ticks.newest);
            self.settled &= up_to_date;
            if up_to_date && !(own && holds_units) {
                continue;
            }
            behind.set(behind.get() | self.seat);
            let predicted = table == 0 || history.schema.tables[table].predicts(own);
            // A change is repeated until it is acknowledged, so that silence means "unchanged". A birth need not be.
            let repeats_birth = known.baseline.is_none() && known.sent >= Some(changed);
            if repeats_birth && !predicted && !known.deliveries.due(channel.overdue()) {
                continue;
            }
            let favour = if (entity.favoured & self.seat).is_empty() { 1.0 } else { FAVOUR };
            known.priority += favour
                * match (predicted, known.baseline) {
                    (true, _) => PREDICTED_URGENCY,
                    (false, None) => BIRTH_URGENCY,
                    (false, Some(_)) => 1.0,
                };
            news.push((Item { table, removal: false, id, slot }, known.priority));
        }
    }

    fn gather_removals(&mut self, table: usize, channel: &Channel, news: &mut Vec<(Item, f32)>) {
        let removals = &mut self.tables[table].removals;
        removals.retain(|removal| !removal.deliveries.arrived(channel.acks()));
        self.settled &= removals.is_empty();
        for (slot, removal) in removals.iter_mut().enumerate() {
            if removal.deliveries.due(channel.overdue()) {
                removal.priority += REMOVAL_URGENCY;
                news.push((Item { table, removal: true, id: removal.id, slot }, removal.priority));
            }
        }
    }

    /// Notes that an item of the last gathering went out.
    #[inline]
    pub fn note_sent(&mut self, item: Item, packet: u64, tick: Tick) {
        let table = &mut self.tables[item.table];
        if item.removal {
            table.removals[item.slot].deliveries.add(packet);
            table.removals[item.slot].priority = 0.0;
        } else {
            let known = &mut table.entities[item.slot];
            known.deliveries.add(packet);
            (known.sent, known.priority) = (Some(tick), 0.0);
        }
    }
}

#[inline]
fn tick_of(ticks: &[Tick; Acks::WINDOW], packet: u64, channel: &Channel) -> Option<Tick> {
    let tick = ticks[packet as usize % Acks::WINDOW];
    (packet > 0 && channel.sent() - packet < Acks::WINDOW as u64 && tick > Tick(0)).then_some(tick)
}

/// The two newest among a baseline's ticks and some acknowledged ones, which come newest first.
#[inline]
fn advanced(
    old: Option<BaselineTicks>,
    mut acknowledged: impl Iterator<Item = Tick>,
) -> Option<BaselineTicks> {
    let known = old.map(|ticks| ticks.newest);
    let Some(newest) = acknowledged.next().filter(|&tick| Some(tick) > known) else { return old };
    Some(BaselineTicks { newest, earlier: acknowledged.next().max(known).unwrap_or(newest) })
}
