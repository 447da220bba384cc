//! What a host counts, and the names under which it reports that.

use std::time::Duration;

use matchlock_net::udp::UdpCounters;
use matchlock_protocol::hosting::Metric;
use matchlock_room::Counters;

/// One thread's numbers. Only that thread writes them, so counting costs no atomic operation.
#[derive(Debug, Default, Clone, Copy)]
pub struct Tally {
    pub matches: u64,
    pub players: u64,
    pub ended: u64,
    pub faults: u64,
    pub tickets_refused: u64,
    pub late_ticks: u64,
    /// Pushed out of a relayed link's full queue.
    pub overflowed: u64,
    pub replay_failures: u64,
    pub replay_ticks_lost: u64,
    pub busy: Duration,
    pub rooms: Counters,
    pub udp: UdpCounters,
}

pub fn metrics(tallies: &[Tally]) -> Vec<Metric> {
    let sum = |name: &str, help: &str, value: fn(&Tally) -> u64| {
        Metric::new(&format!("matchlock_{name}"), help, tallies.iter().map(value).sum())
    };
    vec![
        sum("matches", "Matches that are running.", |tally| tally.matches),
        sum("players", "Seats that have a link.", |tally| tally.players),
        sum("matches_ended_total", "Matches that have ended, for any reason.", |tally| tally.ended),
        sum("match_faults_total", "Matches ended by a panic.", |tally| tally.faults),
        sum("ticks_total", "Ticks run, over all matches.", |tally| tally.rooms.ticks),
        sum("ticks_late_total", "Ticks begun over 10 ms after they were due.", |tally| tally.late_ticks),
        sum("busy_microseconds_total", "Time for which tick threads were awake.", |tally| {
            tally.busy.as_micros() as u64
        }),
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
