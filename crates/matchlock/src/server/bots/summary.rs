//! What the bots report.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Sum;

use matchlock_client::Statistics;
use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    /// Bots that took a seat at least once.
    pub joined: usize,
    /// Results received, over all bots.
    pub results: u64,
    /// Seats whose match was over with no result for the bot, as when its host was lost.
    pub unfinished: u64,
    snapshots: u64,
    bytes_received: u64,
    bytes_sent: u64,
    reconnects: u64,
    errors: u64,
    /// How often each error happened.
    #[serde(skip)]
    causes: BTreeMap<String, u64>,
}

impl Summary {
    pub fn add_link(&mut self, link: Statistics) {
        self.snapshots += link.snapshots;
        self.bytes_received += link.bytes_received;
        self.bytes_sent += link.bytes_sent;
        self.reconnects += link.reconnects;
    }

    pub fn add_error(&mut self, cause: &str) {
        self.errors += 1;
        // The words may be a server's, and must not steer a terminal.
        *self.causes.entry(cause.replace(char::is_control, " ")).or_default() += 1;
    }

    /// What went wrong, a cause a line.
    pub fn complaint(&self, players: usize) -> Option<String> {
        let lines = self.causes.iter().map(|(cause, count)| format!("{count} of {players} bots: {cause}\n"));
        let unseated = || format!("only {} of {players} bots had joined when the time was up", self.joined);
        (self.errors > 0).then(|| lines.collect()).or_else(|| (self.joined < players).then(unseated))
    }
}

impl Sum for Summary {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |mut total, part| {
            total.joined += part.joined;
            total.results += part.results;
            total.unfinished += part.unfinished;
            total.snapshots += part.snapshots;
            total.bytes_received += part.bytes_received;
            total.bytes_sent += part.bytes_sent;
            total.reconnects += part.reconnects;
            total.errors += part.errors;
            part.causes
                .into_iter()
                .for_each(|(cause, count)| *total.causes.entry(cause).or_default() += count);
            total
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { joined, results, snapshots, bytes_received, bytes_sent, reconnects, errors, .. } = self;
        writeln!(formatter, "joined     {joined}")?;
        writeln!(formatter, "results    {results}")?;
        writeln!(formatter, "unfinished {}", self.unfinished)?;
        writeln!(formatter, "snapshots  {snapshots}")?;
        writeln!(formatter, "bytes      {bytes_received} received, {bytes_sent} sent")?;
        writeln!(formatter, "reconnects {reconnects}")?;
        write!(formatter, "errors     {errors}")
    }
}
