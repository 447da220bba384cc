//! Fills a packet with a client's news, the most urgent first if not all of it fits.

use matchlock_core::Seats;
use matchlock_protocol::snapshot::{Basis, Entries, Header, InputReport};
use matchlock_protocol::{Channel, MAX_PACKET};
use matchlock_wire::{BitWriter, prefetch};

use super::agenda::Agenda;
use super::history::History;
use super::knowledge::{Item, Knowledge};
use super::records::{Record, Records};
use crate::Counters;
use crate::clients::Clients;

/// No packet holds more items than this, so the rest need no sorting.
const MAX_ITEMS: usize = 512;

/// A guess at the bits that an item takes beside its record.
const ITEM_OVERHEAD: usize = 16;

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
    body: BitWriter,
    /// The count of deltas in `body`, and the sum of their baselines' ages.
    deltas: (u64, u64),
}

impl Snapshots {
    pub fn prefetch(&self, history: &History) {
        prefetch(&self.agenda.topics[..]);
        prefetch(&self.news[..]);
        self.records.prefetch();
        self.body.prefetch();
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
        clients.iter_mut().for_each(|(_, client)| client.kept.prepare(history, &self.agenda));
    }

    pub fn end_tick(&self, history: &History) {
        self.agenda.close(history);
    }

    pub fn write(&mut self, out: &mut BitWriter, history: &History, to: Recipient, counters: &mut Counters) {
        let Recipient { knowledge, channel, report } = to;
        let usual = knowledge.gather(history.tick, &mut self.agenda, channel, &mut self.news);
        let mut header = Header { tick: history.tick, report, complete: true, usual };
        let budget = MAX_PACKET * 8 - out.bit_len() - Header::MAX_BITS;

        header.complete = self.fill(history, knowledge, &header, budget);
        if !header.complete {
            self.keep_most_urgent(history, knowledge, &header, budget);
        }
        header.write(out);
        out.append_part(&self.body, 0, self.body.bit_len());

        self.news.iter().for_each(|item| knowledge.note_sent(&self.agenda.topics[item.topic]));
        counters.deltas += self.deltas.0;
        counters.baseline_ticks += self.deltas.1;
    }

    fn keep_most_urgent(&mut self, history: &History, knowledge: &Knowledge, header: &Header, budget: usize) {
        let by_urgency = |a: &Item, b: &Item| b.priority.total_cmp(&a.priority).then(a.topic.cmp(&b.topic));
        if self.news.len() > MAX_ITEMS {
            self.news.select_nth_unstable_by(MAX_ITEMS, by_urgency);
            self.news.truncate(MAX_ITEMS);
        }
        self.news.sort_unstable_by(by_urgency);
        let mut bits = 0;
        let fitting = self.news.iter().take_while(|item| {
            let topic = &self.agenda.topics[item.topic];
            let Record { bits: record, .. } =
                self.records.get(history, (item.topic, topic), knowledge.of(topic), header.usual);
            bits += ITEM_OVERHEAD + record;
            bits <= budget
        });
        let mut count = fitting.count();
        loop {
            self.news.truncate(count);
            self.news.sort_unstable_by_key(|item| item.topic);
            if self.fill(history, knowledge, header, budget) || count == 0 {
                return;
            }
            self.news.sort_unstable_by(by_urgency);
            count -= count.div_ceil(8);
        }
    }

    /// Writes all of `news` into `body`, or gives up once that is over `budget` bits.
    fn fill(&mut self, history: &History, knowledge: &Knowledge, header: &Header, budget: usize) -> bool {
        self.body.clear();
        self.deltas = (0, 0);
        let mut topics =
            self.news.iter().map(|item| (item.topic, &self.agenda.topics[item.topic])).peekable();
        for table in 0..history.tables.len() {
            let mut entries = Entries::new(table);
            while let Some((index, topic)) = topics.next_if(|(_, topic)| topic.table == table) {
                let record = self.records.get(history, (index, topic), knowledge.of(topic), header.usual);
                entries.write(&mut self.body, header, topic.id, record.basis);
                self.records.copy(record, &mut self.body);
                if let Basis::Delta(ticks) = record.basis {
                    self.deltas.0 += 1;
                    self.deltas.1 += u64::from(header.tick.since(ticks.newest));
                }
                if self.body.bit_len() > budget {
                    return false;
                }
            }
            entries.end(&mut self.body);
        }
        self.body.bit_len() <= budget
    }
}
