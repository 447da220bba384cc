//! What one client has been sent and has acknowledged. It holds ticks, never states.

use matchlock_core::{Seats, Tick};
use matchlock_protocol::Channel;
use matchlock_protocol::snapshot::BaselineTicks;
use matchlock_wire::{Audience, prefetch};

use super::agenda::{Agenda, FORESIGHT, Topic};
use super::history::History;
use super::receipts::{Receipts, Sendings};

/// What each tick since an entity was last sent adds to its priority.
const PREDICTED_URGENCY: f32 = 1e9;
const REMOVAL_URGENCY: f32 = 8.0;
const BIRTH_URGENCY: f32 = 2.0;
const FAVOUR: f32 = 8.0;

#[derive(Clone, Copy, Default)]
pub struct Known {
    /// The snapshots that have carried it, or its removal, since the standing last changed.
    sendings: Sendings,
    /// The two newest of them that were acknowledged.
    pub baseline: Option<BaselineTicks>,
    /// `None` while the client has no reason to hold the entity.
    pub standing: Option<Audience>,
    /// Whether the client may hold it.
    is_held: bool,
    /// Births and removals go twice in a row, and then twice after each timeout.
    is_half_sent: bool,
}

impl Known {
    #[inline]
    fn take_receipts(&mut self, receipts: &Receipts) {
        let known = self.baseline.map(|ticks| ticks.newest);
        let Some(new) = receipts.newest_of(&self.sendings).filter(|new| Some(new.newest) > known) else {
            return;
        };
        let earlier = (new.earlier < new.newest).then_some(new.earlier).max(known);
        self.baseline = Some(BaselineTicks { earlier: earlier.unwrap_or(new.newest), ..new });
    }

    /// Whether to send what has been sent before, and has not arrived.
    #[inline]
    fn is_due_again(&self, receipts: &Receipts) -> bool {
        self.sendings.is_empty() || self.is_half_sent || self.sendings.newest <= receipts.overdue
    }
}

/// One piece of news.
#[derive(Debug, Clone, Copy)]
pub struct Item {
    /// Its place on the agenda.
    pub topic: usize,
    pub priority: f32,
}

pub struct Knowledge {
    seat: Seats,
    /// By slot.
    entities: Vec<Known>,
    snapshots: Sendings,
    /// Whether the client had acknowledged everything when news was last gathered.
    settled: bool,
}

impl Knowledge {
    pub fn new(seat: Seats) -> Self {
        Self { seat, entities: Vec::new(), snapshots: Sendings::default(), settled: false }
    }

    pub fn is_new(&self) -> bool {
        self.snapshots.is_empty()
    }

    pub fn is_settled(&self) -> bool {
        self.settled
    }

    #[inline]
    pub fn of(&self, topic: &Topic) -> &Known {
        &self.entities[topic.slot as usize]
    }

    /// The tick of a recent packet.
    #[inline]
    pub fn tick_of(&self, packet: u64, channel: &Channel) -> Option<Tick> {
        self.snapshots.tick_of(packet, channel)
    }

    /// Call it before gathering, and for all seats in a row.
    #[inline]
    pub fn prepare(&mut self, history: &History, agenda: &Agenda) {
        self.entities.resize(history.entities.len(), Known::default());
        agenda.topics.iter().take(FORESIGHT).for_each(|topic| prefetch(self.of(topic)));
    }

    /// Lists what the packet just begun should say, and returns its usual baseline.
    pub fn gather(
        &mut self,
        now: Tick,
        agenda: &mut Agenda,
        channel: &Channel,
        news: &mut Vec<Item>,
    ) -> Option<BaselineTicks> {
        self.snapshots.add(now);
        let (receipts, seat) = (Receipts::new(&self.snapshots, channel), self.seat);
        news.clear();
        news.reserve(agenda.topics.capacity());
        self.settled = true;
        for (index, topic) in agenda.topics.iter_mut().enumerate() {
            if (topic.behind & seat).is_empty() {
                continue;
            }
            let (known, standing) = (&mut self.entities[topic.slot as usize], topic.standing(seat));
            if known.standing != standing {
                // A client that is told of a new standing still holds the entity, so it may need a removal later.
                let (sendings, is_held) = (Sendings::since(now - 1), known.is_held);
                *known = Known { sendings, standing, is_held, ..Known::default() };
            }
            known.take_receipts(&receipts);

            let is_up_to_date = match (standing, known.baseline) {
                (Some(standing), Some(ticks)) => topic.changed[standing as usize] <= ticks.newest,
                (Some(_), None) => false,
                (None, removed) => removed.is_some() || !known.is_held,
            };
            self.settled &= is_up_to_date;
            if is_up_to_date && !(topic.is_unit && standing == Some(Audience::Owner)) {
                topic.behind = topic.behind.without(seat);
                if standing.is_none() {
                    *known = Known::default();
                }
            } else if let Some(urgency) = urgency(topic, known, seat, &receipts) {
                news.push(Item { topic: index, priority: urgency * now.since(known.sendings.newest) as f32 });
            }
        }
        receipts.newest_of(&self.snapshots)
    }

    /// Notes that a topic of the last gathering went out.
    #[inline]
    pub fn note_sent(&mut self, topic: &Topic) {
        let known = &mut self.entities[topic.slot as usize];
        known.sendings.add(self.snapshots.newest);
        (known.is_held, known.is_half_sent) = (true, !known.is_half_sent);
    }
}

/// `None` if it should wait for its acknowledgement.
#[inline]
fn urgency(topic: &Topic, known: &Known, seat: Seats, receipts: &Receipts) -> Option<f32> {
    let Some(standing) = known.standing else {
        return known.is_due_again(receipts).then_some(REMOVAL_URGENCY);
    };
    let favour = if (topic.favoured & seat).is_empty() { 1.0 } else { FAVOUR };
    if !(topic.predictors & seat).is_empty() {
        Some(favour * PREDICTED_URGENCY)
    } else if known.baseline.is_some() {
        // A change is repeated until it is acknowledged, so that silence means "unchanged". A birth need not be.
        Some(favour)
    } else {
        let has_changed = topic.changed[standing as usize] > known.sendings.newest;
        (has_changed || known.is_due_again(receipts)).then_some(favour * BIRTH_URGENCY)
    }
}
