//! What one client has been sent and has acknowledged. It holds ticks, never states.
//!
//! Most news is of entities that change on every tick. A seat *follows* such an entity while it has been in every
//! snapshot since the usual baseline, which is then its baseline too. Nothing is noted for it until that ends.

use matchlock_core::{Seats, Tick};
use matchlock_protocol::Channel;
use matchlock_protocol::snapshot::{BaselineTicks, Basis};
use matchlock_wire::{Audience, prefetch};

use super::agenda::{Agenda, Topic};
use super::history::{History, Slot};
use super::receipts::{Receipts, Sendings};

/// What each tick since an entity was last sent adds to its priority.
const PREDICTED_URGENCY: f32 = 1e9;
const REMOVAL_URGENCY: f32 = 8.0;
const BIRTH_URGENCY: f32 = 2.0;
const FAVOUR: f32 = 8.0;

#[derive(Clone, Copy, Default)]
struct Known {
    /// The snapshots that have carried it, or its removal, since the standing last changed.
    sendings: Sendings,
    /// The two newest of them that were acknowledged.
    baseline: Option<BaselineTicks>,
    /// `None` while the client has no reason to hold the entity.
    standing: Option<Audience>,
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

    /// For what the client lacks. A change is repeated until it is acknowledged, so that silence means "unchanged". A
    /// birth or a removal need not be.
    #[inline]
    fn is_due(&self, topic: &Topic, seat: Seats, receipts: &Receipts) -> bool {
        let cannot_wait = |standing: Audience| {
            let has_changed = topic.changed[standing as usize] > self.sendings.newest;
            self.baseline.is_some() || has_changed || topic.predictors.meets(seat)
        };
        let is_repeat_due = self.is_half_sent || self.sendings.newest <= receipts.overdue;
        self.sendings.is_empty() || is_repeat_due || self.standing.is_some_and(cannot_wait)
    }
}

/// One piece of news.
#[derive(Debug, Clone, Copy)]
pub struct Item {
    /// Its place on the agenda.
    pub topic: usize,
    /// What the client has of it.
    pub basis: Basis,
    pub standing: Audience,
    /// Zero unless the news does not fit.
    pub priority: f32,
}

pub struct Knowledge {
    seat: Seats,
    /// By slot.
    entities: Vec<Known>,
    snapshots: Sendings,
    /// The same, before the one that is being written.
    earlier_snapshots: Sendings,
    /// Whether the client had acknowledged everything when news was last gathered.
    settled: bool,
}

impl Knowledge {
    pub fn new(seat: Seats) -> Self {
        let (entities, snapshots, earlier_snapshots) = Default::default();
        Self { seat, entities, snapshots, earlier_snapshots, settled: false }
    }

    pub fn is_new(&self) -> bool {
        self.snapshots.is_empty()
    }

    pub fn is_settled(&self) -> bool {
        self.settled
    }

    /// The tick of a recent packet.
    #[inline]
    pub fn tick_of(&self, packet: u64, channel: &Channel) -> Option<Tick> {
        self.snapshots.tick_of(packet, channel)
    }

    /// Call it before gathering, and for all seats in a row. `slots` are those that it is about to look up.
    #[inline]
    pub fn prepare(&mut self, history: &History, slots: &[Slot]) {
        self.entities.resize(history.entities.len(), Known::default());
        slots.iter().for_each(|&slot| prefetch(&self.entities[slot as usize]));
    }

    /// Lists what the packet just begun should say, and returns its usual baseline.
    pub fn gather(
        &mut self,
        now: Tick,
        agenda: &mut Agenda,
        channel: &Channel,
        news: &mut Vec<Item>,
    ) -> Option<BaselineTicks> {
        self.earlier_snapshots = self.snapshots;
        self.snapshots.add(now);
        let (receipts, seat) = (Receipts::new(&self.snapshots, channel), self.seat);
        let usual = receipts.newest_of(&self.snapshots);
        news.clear();
        news.reserve(agenda.topics.capacity());
        self.settled = true;
        for (index, topic) in agenda.topics.iter_mut().enumerate() {
            if let Some(usual) = usual.filter(|_| topic.followers.meets(seat)) {
                let standing = topic.standing_of_receiver(seat);
                if topic.has_news(standing, usual.newest) {
                    self.settled &= topic.changed[standing as usize] <= usual.newest;
                    news.push(Item { topic: index, basis: Basis::Delta(usual), standing, priority: 0.0 });
                    continue;
                }
            }
            if topic.behind.meets(seat) {
                news.extend(self.consider(index, topic, &receipts));
            }
        }
        usual
    }

    fn consider(&mut self, index: usize, topic: &mut Topic, receipts: &Receipts) -> Option<Item> {
        self.stop_following(topic);
        let (known, standing) = (&mut self.entities[topic.slot as usize], topic.standing(self.seat));
        if known.standing != standing {
            // A client that is told of a new standing still holds the entity, so it may need a removal later.
            let (sendings, is_held) = (Sendings::since(receipts.now - 1), known.is_held);
            *known = Known { sendings, standing, is_held, ..Known::default() };
        } else {
            known.take_receipts(receipts);
        }

        let basis = match (standing, known.baseline) {
            (Some(standing), None) => Some(Basis::Whole(standing)),
            (Some(standing), Some(ticks)) => {
                topic.has_news(standing, ticks.newest).then_some(Basis::Delta(ticks))
            }
            (None, None) if known.is_held => Some(Basis::Gone),
            (None, _) => {
                *known = Known::default();
                None
            }
        };
        let Some(basis) = basis else {
            topic.behind = topic.behind.without(self.seat);
            return None;
        };
        let standing = standing.unwrap_or(Audience::All);
        self.settled &=
            matches!(basis, Basis::Delta(ticks) if topic.changed[standing as usize] <= ticks.newest);
        known.is_due(topic, self.seat, receipts).then_some(Item {
            topic: index,
            basis,
            standing,
            priority: 0.0,
        })
    }

    #[inline]
    fn stop_following(&mut self, topic: &mut Topic) {
        if topic.followers.meets(self.seat) {
            topic.followers = topic.followers.without(self.seat);
            self.entities[topic.slot as usize].sendings.catch_up(&self.earlier_snapshots);
        }
    }

    /// For news of the last gathering that may be left out.
    pub fn priority(&mut self, topic: &mut Topic) -> f32 {
        self.stop_following(topic);
        let known = &self.entities[topic.slot as usize];
        let favour = if topic.favoured.meets(self.seat) { FAVOUR } else { 1.0 };
        let urgency = match (known.standing, known.baseline) {
            (None, _) => REMOVAL_URGENCY,
            _ if topic.predictors.meets(self.seat) => favour * PREDICTED_URGENCY,
            (_, None) => favour * BIRTH_URGENCY,
            (_, Some(_)) => favour,
        };
        urgency * self.snapshots.newest.since(known.sendings.newest) as f32
    }

    /// Notes that news of the last gathering went out.
    #[inline]
    pub fn note_sent(&mut self, topic: &mut Topic, usual: Option<BaselineTicks>) {
        if topic.followers.meets(self.seat) {
            return;
        }
        let known = &mut self.entities[topic.slot as usize];
        known.sendings.add(self.snapshots.newest);
        (known.is_held, known.is_half_sent) = (true, !known.is_half_sent);
        let in_step = usual.filter(|&usual| known.baseline == Some(usual));
        if in_step.is_some_and(|usual| known.sendings.has_all_since(&self.snapshots, usual.earlier)) {
            topic.followers |= self.seat;
        }
    }
}
