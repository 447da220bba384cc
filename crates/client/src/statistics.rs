//! What a client has measured of its link.

use serde::Serialize;

/// Counts are totals since the client joined. Bytes leave out the transport's own framing.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize)]
pub struct Statistics {
    pub snapshots: u64,
    pub reconnects: u64,
    pub bytes_received: u64,
    pub bytes_sent: u64,
    /// Dropped: random, cut or oversized.
    pub packets_malformed: u64,
    /// Dropped: repeated, or older than one already used.
    pub packets_stale: u64,
    /// Snapshots that moved something that was predicted.
    pub corrections: u64,
    /// Without the time that a packet waits in the room for its tick.
    pub round_trip_ms: Option<f64>,
    /// Shares of the last 128 packets.
    pub loss_down: f64,
    pub loss_up: f64,
    /// How long the newest input waited in the room's buffer. Negative if it was late.
    pub input_lead_ms: i32,
    /// How far the picture is behind the newest snapshot.
    pub interpolation_ms: f64,
}
