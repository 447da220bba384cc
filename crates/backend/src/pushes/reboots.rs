//! Has this node's clients fetch their boot again, no faster than it can answer.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::sleep;

use crate::context::Context;

/// So many players are told between two pauses: a thousand a second.
const BATCH: usize = 100;
const PAUSE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Reboots {
    round: Mutex<()>,
    /// Whether another round waits for its turn.
    is_due: AtomicBool,
}

/// It never waits. All the changes that come during one round share the next.
pub fn ask_to_reboot(context: &Arc<Context>) {
    if !context.hub.reboots.is_due.swap(true, SeqCst) {
        context.runtime.spawn(round(context.clone()));
    }
}

async fn round(context: Arc<Context>) {
    let (hub, parcel) = (&context.hub, super::passing("boot"));
    let _turn = hub.reboots.round.lock().await;
    hub.reboots.is_due.store(false, SeqCst);
    for batch in hub.everyone().chunks(BATCH) {
        hub.post(batch, &parcel);
        sleep(PAUSE).await;
    }
}
