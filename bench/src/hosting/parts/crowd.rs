//! One match that is far larger than a packet.

use crate::hosting::contender::Contender;
use crate::hosting::load::{Load, Play};
use crate::hosting::{Method, Result, figures, table};

/// The share of the ticks that must be run.
const LEAST_TICKS: f64 = 0.99;

pub fn measure(method: Method) -> Result {
    let window = figures::measure(Contender::Matchlock(Load::new(Play::Crowd)), 1, method)?;
    if window.share_of_ticks() < LEAST_TICKS {
        return Err("the host did not keep up: is the machine busy?".into());
    }
    let (ticks, packets) = (window.match_ticks(), window.gain(|it| it.server.states));
    table::head(
        "Ticks a second | Late ticks | ms a tick | Packets a client-tick | Bytes a packet | Deltas a packet",
    );
    println!(
        "| {:.1} | {} | {:.1} | {:.2} | {:.0} | {:.0} |",
        ticks / window.seconds(),
        window.metric("ticks_late_total")?,
        window.microseconds() / 1000.0,
        window.share_of_seat_ticks(|it| it.server.states),
        window.metric("udp_bytes_sent_total")? / packets,
        window.metric("deltas_total")? / packets,
    );
    Ok(())
}
