//! Fills a packet with a client's news, the most urgent first if not all of it fits.

use matchlock_core::Seats;
use matchlock_protocol::snapshot::{Basis, Entries, Header, InputReport};
use matchlock_protocol::{Channel, CloseReason, MAX_PACKET};
use matchlock_wire::{BitWriter, prefetch};

use super::agenda::Agenda;
use super::history::History;
use super::knowledge::{Item, Knowledge};
use super::records::Records;
use crate::Counters;
use crate::clients::Clients;

/// No packet holds more items than this, so the rest need no sorting.
const MAX_ITEMS: usize = 512;

/// A guess at the bits that an item takes beside its record.
const ITEM_OVERHEAD: usize = 16;

const PACKET_BITS: usize = MAX_PACKET * 8;

/// The count of deltas in a snapshot, and the sum of their baselines' ages.
type Deltas = (u64, u64);

/// The client that a snapshot is for.
pub struct Recipient<'a> {
    pub knowledge: &'a mut Knowledge,
    /// Its newest packet is the one being filled.
    pub channel: &'a Channel,
    pub report: Option<InputReport>,
}

#[derive(Default)]
pub struct Snapshots {
    agenda: Agenda,
    records: Records,
    news: Vec<Item>,
}

impl Snapshots {
    pub fn prefetch(&self, history: &History) {
        prefetch(&self.agenda.topics[..]);
        prefetch(&self.news[..]);
        self.records.prefetch();
        prefetch(&self.agenda.irregular[..]);
        history.prefetch();
        self.agenda.prefetch(history);
    }

    pub fn begin_tick(&mut self, history: &mut History, clients: &mut Clients<Knowledge>) {
        let (mut audience, mut newcomers) = (Seats::NONE, Seats::NONE);
        for (seat, client) in clients.iter_mut().filter(|(_, client)| client.link.is_under_way()) {
            audience |= Seats::only(seat);
            newcomers |= if client.kept.is_new() { Seats::only(seat) } else { Seats::NONE };
        }
        history.audience = audience;
        self.agenda.open(history, newcomers);
        self.records.begin_tick(&self.agenda);
        for (seat, client) in clients.iter_mut() {
            client.kept.prepare(history, &self.agenda.irregular);
            if self.agenda.laggards.contains(seat) {
                client.link.close(CloseReason::Backlogged);
            }
        }
    }

    pub fn end_tick(&self, history: &mut History) {
        self.agenda.close(history);
    }

    pub fn write(&mut self, out: &mut BitWriter, history: &History, to: Recipient, counters: &mut Counters) {
        let Recipient { knowledge, channel, report } = to;
        let usual = knowledge.gather(history.tick, &mut self.agenda, channel, &mut self.news);
        let (header, start) = (Header { tick: history.tick, report, complete: true, usual }, out.bit_len());
        let (deltas, ages) = self.fill(out, history, &header).unwrap_or_else(|| {
            out.truncate(start);
            self.news
                .iter_mut()
                .for_each(|item| item.priority = knowledge.priority(&mut self.agenda.topics[item.topic]));
            self.fill_with_most_urgent(out, history, &Header { complete: false, ..header })
        });
        self.news.iter().for_each(|item| knowledge.note_sent(&mut self.agenda.topics[item.topic], usual));
        counters.deltas += deltas;
        counters.baseline_ticks += ages;
    }

    #[cold]
    fn fill_with_most_urgent(&mut self, out: &mut BitWriter, history: &History, header: &Header) -> Deltas {
        let by_urgency = |a: &Item, b: &Item| b.priority.total_cmp(&a.priority).then(a.topic.cmp(&b.topic));
        if self.news.len() > MAX_ITEMS {
            self.news.select_nth_unstable_by(MAX_ITEMS, by_urgency);
            self.news.truncate(MAX_ITEMS);
        }
        self.news.sort_unstable_by(by_urgency);
        let start = out.bit_len();
        let mut bits = start + Header::MAX_BITS;
        let fitting = self.news.iter().take_while(|item| {
            bits += ITEM_OVERHEAD
                + self.records.get(history, &self.agenda.topics[item.topic], item, header.usual).bits;
            bits <= PACKET_BITS
        });
        let mut count = fitting.count();
        loop {
            self.news.truncate(count);
            self.news.sort_unstable_by_key(|item| item.topic);
            if let Some(deltas) = self.fill(out, history, header).or((count == 0).then_some((0, 0))) {
                return deltas;
            }
            out.truncate(start);
            self.news.sort_unstable_by(by_urgency);
            count -= count.div_ceil(8);
        }
    }

    /// Writes the header and all of `news`, or gives up once that is more than a packet holds.
    fn fill(&mut self, out: &mut BitWriter, history: &History, header: &Header) -> Option<Deltas> {
        header.write(out);
        let (mut entries, mut deltas) = (Entries::default(), (0, 0));
        for item in &self.news {
            let topic = &self.agenda.topics[item.topic];
            let record = self.records.get(history, topic, item, header.usual);
            entries.end_tables(out, topic.table);
            entries.write(out, header, topic.id, record.basis);
            self.records.copy(record, out);
            if let Basis::Delta(ticks) = record.basis {
                deltas = (deltas.0 + 1, deltas.1 + u64::from(header.tick.since(ticks.newest)));
            }
            if out.bit_len() > PACKET_BITS {
                return None;
            }
        }
        entries.end_tables(out, history.tables.len());
        (out.bit_len() <= PACKET_BITS).then_some(deltas)
    }
}
