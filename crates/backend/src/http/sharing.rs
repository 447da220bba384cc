//! Has nodes tell each other who uses much of an allowance. Without the bus, each node limits alone.

use std::sync::Arc;
use std::time::Duration;

use matchlock_store::{Bus, Subscription};
use serde::{Deserialize, Serialize};

use super::rate::Use;
use crate::context::Context;

const SUBJECT: &str = "usage";

/// For so long an asker can have a whole burst from each node, and then pays it back by waiting.
const INTERVAL: Duration = Duration::from_millis(100);

/// Well within what a message may hold.
const USES_A_REPORT: usize = 4096;

#[derive(Serialize, Deserialize)]
struct Report {
    node: i64,
    limit: String,
    uses: Vec<Use>,
}

pub async fn start(context: &Arc<Context>, bus: &Bus) -> Result<(), String> {
    tokio::spawn(listen(context.clone(), bus.subscribe(SUBJECT).await?));
    context.limits.ledgers().iter().for_each(|ledger| ledger.share());
    tokio::spawn(tell(context.clone(), bus.clone()));
    Ok(())
}

async fn tell(context: Arc<Context>, bus: Bus) {
    let Context { settings, limits, .. } = &*context;
    loop {
        tokio::time::sleep(INTERVAL).await;
        for ledger in limits.ledgers() {
            for uses in ledger.take_notable(settings.clock.now()).chunks(USES_A_REPORT) {
                let report =
                    Report { node: settings.node.id, limit: ledger.name().into(), uses: uses.into() };
                bus.publish(SUBJECT, rmp_serde::to_vec_named(&report).expect("a report is plain data"));
            }
        }
    }
}

/// It passes over what it does not understand, which a node of another version may send.
async fn listen(context: Arc<Context>, mut reports: Subscription) {
    let Context { settings, limits, .. } = &*context;
    while let Some(message) = reports.next().await {
        if let Ok(Report { node, limit, uses }) = rmp_serde::from_slice(message.payload())
            && node != settings.node.id
            && let Some(ledger) = limits.ledgers().into_iter().find(|ledger| ledger.name() == limit)
        {
            ledger.charge(&uses, settings.clock.now());
        }
    }
}
