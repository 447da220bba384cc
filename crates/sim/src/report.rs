//! What a simulated match measured.

use std::fmt;

use matchlock_core::{Outcome, StateHash};
use serde::{Serialize, Serializer};

/// Shares run from 0 to 1. A figure is `None` where there was nothing to measure it on.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The match's length, without its countdown.
    pub ticks: u32,
    pub outcome: Outcome,
    /// Of the last world.
    #[serde(serialize_with = "as_text")]
    pub state_hash: StateHash,
    /// The mean for a client, with netcode's framing and without IP and UDP headers.
    pub down_bytes_per_s: f64,
    pub up_bytes_per_s: f64,
    /// The share of ticks that ran on the input that the client meant for them.
    pub inputs_on_time: f64,
    /// The share of ticks on which the `position` of a client's own unit was corrected by over 10 cm.
    pub corrections: f64,
    /// The share of frames, at 60 a second, with no newer state to interpolate towards.
    pub starved_frames: Option<f64>,
    /// The mean time from the moment that a frame draws to the tick on which that frame's input applies.
    pub view_lag_ms: Option<f64>,
    /// The same, once neither direction has had a gap over 250 ms for 2 s.
    pub view_lag_outside_outages_ms: Option<f64>,
    /// The share of those calm ticks that ran on an input from the player's last 250 ms.
    pub control_outside_outages: Option<f64>,
    /// Instant shots that hit on the shooter's screen, while shooter and target lived on the server.
    pub hits: u64,
    /// The share of them that hit the same target, on the same tick, on the server.
    pub hit_agreement: Option<f64>,
    /// The share of enemy-ticks that fog of war kept from a seat.
    pub hidden: Option<f64>,
    pub reconnects: u32,
    /// Whether, once the network had healed, every client had the result and the world that it should see.
    pub converged: bool,
    /// What kept the first client that did not converge from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_converged: Option<String>,
}

fn as_text<S: Serializer>(hash: &StateHash, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(hash)
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let percent = |share: Option<f64>| share.map(|share| format!("{:.2}%", share * 100.0));
        let milliseconds = |time: Option<f64>| time.map(|time| format!("{time:.0} ms"));
        let winner = self.outcome.winner.map(|team| format!("team {} wins", team.0));
        let converged = self.not_converged.as_ref().map_or("yes".to_owned(), |cause| format!("no: {cause}"));
        let lines = [
            (
                "outcome",
                Some(format!("{} after {} ticks", winner.as_deref().unwrap_or("a draw"), self.ticks)),
            ),
            ("state hash", Some(self.state_hash.to_string())),
            (
                "bytes a second",
                Some(format!("{:.0} down, {:.0} up", self.down_bytes_per_s, self.up_bytes_per_s)),
            ),
            ("inputs on time", percent(Some(self.inputs_on_time))),
            ("corrections", percent(Some(self.corrections))),
            ("starved frames", percent(self.starved_frames)),
            ("view lag", milliseconds(self.view_lag_ms)),
            ("  outside outages", milliseconds(self.view_lag_outside_outages_ms)),
            ("control outside outages", percent(self.control_outside_outages)),
            ("hit agreement", percent(self.hit_agreement).map(|share| format!("{share} of {}", self.hits))),
            ("enemies hidden", percent(self.hidden)),
            ("reconnects", Some(self.reconnects.to_string())),
            ("converged", Some(converged)),
        ];
        let lines = lines.into_iter().filter_map(|(name, value)| Some(format!("{name:<25}{}", value?)));
        formatter.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}
