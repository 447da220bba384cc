//! What a host counts, and the names under which it reports that.

use std::time::Duration;

use matchlock_net::udp::UdpCounters;
use matchlock_protocol::hosting::Metric;
use matchlock_room::Counters;

/// The upper bounds of a histogram's buckets, in microseconds.
type Bounds = [u32; BOUNDS];
const BOUNDS: usize = 11;

pub const DURATIONS: Bounds = [25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 100_000];
pub const DELAYS: Bounds = [250, 500, 1_000, 2_000, 3_000, 4_000, 5_000, 10_000, 20_000, 50_000, 100_000];

/// One thread's numbers. Only that thread writes them, so counting costs no atomic operation.
#[derive(Debug, Default, Clone, Copy)]
pub struct Tally {
    pub matches: u64,
    pub players: u64,
    pub ended: u64,
    pub faults: u64,
    pub tickets_refused: u64,
    pub late_ticks: u64,
    pub overruns: u64,
    /// By [`DURATIONS`].
    pub tick_times: Histogram,
    /// By [`DELAYS`].
    pub lateness: Histogram,
    pub matches_refused: u64,
    /// Pushed out of a relayed link's full queue.
    pub overflowed: u64,
    pub replay_failures: u64,
    pub replay_ticks_lost: u64,
    pub busy: Duration,
    pub rooms: Counters,
    pub udp: UdpCounters,
}

#[derive(Debug, Default, Clone, Copy)]
pub struct Histogram {
    /// By the first bound that each time is within. The last is for those beyond all.
    counts: [u64; BOUNDS + 1],
    sum: Duration,
}

impl Histogram {
    #[inline]
    pub fn count(&mut self, bounds: &Bounds, time: Duration) {
        self.counts[bounds.partition_point(|&bound| u128::from(bound) * 1_000 < time.as_nanos())] += 1;
        self.sum += time;
    }
}

fn histogram<'a>(
    name: &str,
    help: &str,
    bounds: &Bounds,
    parts: impl Iterator<Item = &'a Histogram> + Clone,
) -> Metric {
    let bounds = bounds.iter().map(|&bound| f64::from(bound) / 1e6).chain([f64::INFINITY]);
    let within = |index| parts.clone().flat_map(|part| &part.counts[..=index]).sum();
    Metric {
        buckets: bounds.zip((0..).map(within)).collect(),
        ..Metric::seconds(name, help, parts.clone().map(|part| part.sum).sum())
    }
}

pub fn metrics(tallies: &[Tally]) -> Vec<Metric> {
    let sum = |name: &str, help: &str, value: fn(&Tally) -> u64| {
        Metric::new(&format!("matchlock_{name}"), help, tallies.iter().map(value).sum())
    };
    let busy = tallies.iter().map(|tally| tally.busy).sum();
    vec![
        sum("matches", "Matches that are running.", |tally| tally.matches),
        sum("players", "Seats that have a link.", |tally| tally.players),
        sum("matches_ended_total", "Matches that have ended, for any reason.", |tally| tally.ended),
        sum("matches_refused_total", "Times that there was no room for a match.", |tally| {
            tally.matches_refused
        }),
        sum("match_faults_total", "Matches ended by a panic.", |tally| tally.faults),
        sum("ticks_total", "Ticks run, over all matches.", |tally| tally.rooms.ticks),
        sum("ticks_late_total", "Ticks begun over 10 ms after they were due.", |tally| tally.late_ticks),
        sum("tick_overruns_total", "Ticks that took longer than their period.", |tally| tally.overruns),
        histogram(
            "matchlock_tick_duration_seconds",
            "Time that one tick of one match took.",
            &DURATIONS,
            tallies.iter().map(|tally| &tally.tick_times),
        ),
        histogram(
            "matchlock_tick_lateness_seconds",
            "Time from when a tick was due until it began.",
            &DELAYS,
            tallies.iter().map(|tally| &tally.lateness),
        ),
        Metric::seconds("matchlock_busy_seconds_total", "Time for which tick threads were awake.", busy),
        sum("tickets_refused_total", "Forged, expired or used tickets.", |tally| {
            tally.tickets_refused + tally.udp.expired
        }),
        sum("packets_received_total", "Packets that reached a room.", |tally| tally.rooms.packets_received),
        sum("packets_malformed_total", "Packets dropped as random, forged, cut or oversized.", |tally| {
            tally.rooms.packets_malformed + tally.udp.malformed
        }),
        sum("packets_replayed_total", "Packets dropped as repeated or out of date.", |tally| {
            tally.rooms.packets_stale + tally.udp.replayed
        }),
        sum("packets_over_limit_total", "Packets dropped for a limit on rate or on a queue.", |tally| {
            tally.rooms.packets_over_rate + tally.udp.over_limit + tally.overflowed
        }),
        sum("inputs_refused_total", "Inputs dropped as NaN, out of range or too far ahead.", |tally| {
            tally.rooms.inputs_refused
        }),
        sum("snapshots_sent_total", "Snapshots sent.", |tally| tally.rooms.packets_sent),
        sum("snapshot_bytes_total", "Bytes of snapshots, without framing.", |tally| tally.rooms.bytes_sent),
        sum("udp_bytes_sent_total", "Bytes of UDP payload sent on links.", |tally| tally.udp.bytes_sent),
        sum("udp_unsent_total", "Datagrams that the system would not take.", |tally| tally.udp.unsent),
        sum("replay_failures_total", "Replays cut short by an error in writing.", |tally| {
            tally.replay_failures
        }),
        sum("replay_ticks_lost_total", "Ticks left out of replays for a slow disk.", |tally| {
            tally.replay_ticks_lost
        }),
        sum("checksums_agreed_total", "Lockstep checksums that were a majority's.", |tally| {
            tally.rooms.checksums_agreed
        }),
        sum("checksums_disputed_total", "Lockstep checksums that were not.", |tally| {
            tally.rooms.checksums_disputed
        }),
        sum("deltas_total", "Records sent as deltas.", |tally| tally.rooms.deltas),
        sum("baseline_ticks_total", "The sum of the ages of those deltas' baselines.", |tally| {
            tally.rooms.baseline_ticks
        }),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bucket_counts_every_threads_ticks_up_to_its_bound() {
        let mut parts = [Histogram::default(); 2];
        for (thread, microseconds) in [(0, 25), (1, 26), (1, 50), (0, 999_899)] {
            parts[thread].count(&DURATIONS, Duration::from_micros(microseconds));
        }
        let Metric { buckets, value, .. } = histogram("", "", &DURATIONS, parts.iter());
        assert_eq!(buckets[..3], [(0.000_025, 1), (0.000_05, 3), (0.000_1, 3)]);
        assert_eq!((&buckets[10..], value), (&[(0.1, 3), (f64::INFINITY, 4)][..], 1.0));
    }
}
