//! Fills a packet with a client's news, the most urgent first if not all of it fits.

use matchlock_protocol::snapshot::{Basis, Header, IdList, InputReport};
use matchlock_protocol::{Channel, MAX_PACKET};
use matchlock_wire::BitWriter;

use super::history::History;
use super::knowledge::{Item, Knowledge};
use super::records::Records;
use crate::Counters;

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
    records: Records,
    news: Vec<(Item, f32)>,
    body: BitWriter,
    /// The count of deltas in `body`, and the sum of their baselines' ages.
    deltas: (u64, u64),
}

impl Snapshots {
    pub fn begin_tick(&mut self, history: &History) {
        self.records.begin_tick(history);
    }

    pub fn write(&mut self, out: &mut BitWriter, history: &History, to: Recipient, counters: &mut Counters) {
        let Recipient { knowledge, channel, report } = to;
        knowledge.gather(history, channel, &mut self.news);
        let usual = knowledge.usual_baseline(channel).unwrap_or_default();
        let mut header = Header { tick: history.tick, report, complete: true, usual };
        let budget = MAX_PACKET * 8 - out.bit_len() - Header::MAX_BITS;

        header.complete = self.fill(history, knowledge, &header, budget);
        if !header.complete {
            self.keep_most_urgent(history, knowledge, &header, budget);
        }
        header.write(out);
        let bits = self.body.bit_len();
        out.append(self.body.finish(), bits);

        self.news.iter().for_each(|&(item, _)| knowledge.note_sent(item, channel.sent(), history.tick));
        counters.deltas += self.deltas.0;
        counters.baseline_ticks += self.deltas.1;
    }

    fn keep_most_urgent(&mut self, history: &History, knowledge: &Knowledge, header: &Header, budget: usize) {
        let by_urgency = |a: &(Item, f32), b: &(Item, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        if self.news.len() > MAX_ITEMS {
            self.news.select_nth_unstable_by(MAX_ITEMS, by_urgency);
            self.news.truncate(MAX_ITEMS);
        }
        self.news.sort_unstable_by(by_urgency);
        let mut bits = 0;
        let fitting = self.news.iter().take_while(|&&(item, _)| {
            bits += ITEM_OVERHEAD;
            if !item.removal {
                bits += self.records.get(history, item, knowledge.of(item), header.usual).bits;
            }
            bits <= budget
        });
        let mut count = fitting.count();
        loop {
            self.news.truncate(count);
            self.news.sort_unstable_by_key(|&(item, _)| item);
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
        let mut items = self.news.iter().map(|&(item, _)| item).peekable();
        for list in (0..history.tables.len()).flat_map(|table| [(table, false), (table, true)]) {
            let mut ids = IdList::default();
            while let Some(item) = items.next_if(|item| (item.table, item.removal) == list) {
                ids.write(&mut self.body, item.id);
                if !item.removal {
                    let record = self.records.get(history, item, knowledge.of(item), header.usual);
                    record.basis.write(&mut self.body, header);
                    self.records.copy(record, &mut self.body);
                    if let Basis::Delta(ticks) = record.basis {
                        self.deltas.0 += 1;
                        self.deltas.1 += u64::from(header.tick.since(ticks.newest));
                    }
                }
                if self.body.bit_len() > budget {
                    return false;
                }
            }
            ids.end(&mut self.body);
        }
        self.body.bit_len() <= budget
    }
}
