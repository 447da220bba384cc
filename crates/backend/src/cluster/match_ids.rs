//! Match ids count microseconds since the Unix epoch, which JavaScript reads exactly. A node takes them from the
//! database in blocks, so none is given twice, whatever the clocks say.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use matchlock_protocol::admission::MatchId;
use tokio::sync::Mutex;

use crate::clock::Time;
use crate::context::{Context, Tx};
use crate::problem::Result;

const BLOCK: u64 = 1_000;

/// An id tells when its match was formed, to within this.
const SHELF_LIFE: Duration = Duration::from_secs(1);

/// What is left of this node's block, and when it was taken.
#[derive(Default)]
pub struct MatchIds(Mutex<Option<(Range<u64>, Time)>>);

pub async fn new_match_id(context: &Arc<Context>) -> Result<MatchId> {
    let (mut block, now) = (context.match_ids.0.lock().await, context.settings.clock.now());
    let fresh = block.as_mut().filter(|(_, taken)| (*taken..*taken + SHELF_LIFE).contains(&now));
    if let Some(id) = fresh.and_then(|(ids, _)| ids.next()) {
        return Ok(MatchId(id));
    }
    let first = context.write(take_block).await?;
    *block = Some((first + 1..first + BLOCK, now));
    Ok(MatchId(first))
}

fn take_block(tx: &Tx) -> Result<u64> {
    let sql = "INSERT INTO id_blocks VALUES ('match', ?1 + ?2) ON CONFLICT (kind)
        DO UPDATE SET free = CASE WHEN id_blocks.free > ?1 THEN id_blocks.free ELSE ?1 END + ?2 RETURNING free";
    Ok(tx.one::<i64>(sql, &[&tx.now.as_id(), &BLOCK.cast_signed()])?.cast_unsigned() - BLOCK)
}
