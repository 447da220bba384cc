//! The same matches over each transport.

use crate::hosting::contender::Contender;
use crate::hosting::figures::in_turn;
use crate::hosting::load::{Carrier, Load, Play};
use crate::hosting::{Method, Result, table};

const CARRIERS: [(&str, Carrier); 3] = [
    ("UDP", Carrier::Udp),
    ("WebSocket, no TLS", Carrier::WebSocket),
    ("WebTransport", Carrier::WebTransport),
];

pub fn measure(matches: usize, method: Method) -> Result {
    let contenders =
        CARRIERS.map(|(_, carrier)| Contender::Matchlock(Load { carrier, ..Load::new(Play::Arena) }));
    let rows = in_turn(&contenders, matches, method)?;
    table::head(&format!("Transport | {} | Times UDP's cost", table::COSTS));
    for ((name, _), row) in CARRIERS.iter().zip(&rows) {
        println!("| {name} | {} | {:.2} |", table::costs(row), row.microseconds / rows[0].microseconds);
    }
    Ok(())
}
