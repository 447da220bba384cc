//! Stops a node without failing a request.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::sleep;

use crate::cluster::NodeRole;
use crate::context::Context;
use crate::problem::{Problem, Result};
use crate::pushes::Hub;

/// For balancers to see that `/readyz` fails. It is also as long as our Rust client keeps an idle connection.
const BALANCERS_TIME: Duration = Duration::from_secs(5);

/// Sockets are closed in batches, so that the other nodes get a stream of players and not a wave.
const SMALLEST_BATCH: usize = 100;
const MOST_BATCHES: usize = 200;
const BATCH_INTERVAL: Duration = Duration::from_millis(50);

/// Twice what the batches or a request can take. Only a long upload or download is still going by then.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    Serving,
    /// It still takes connections, for one request each.
    Leaving,
    Closed,
}

#[derive(Default, Clone)]
pub struct Drain {
    stage: watch::Sender<Stage>,
    /// Each receiver is a piece of work.
    work: watch::Sender<()>,
}

/// A drain waits until this is dropped.
pub struct Busy {
    _work: watch::Receiver<()>,
}

impl Drain {
    pub fn hold(&self) -> Busy {
        Busy { _work: self.work.subscribe() }
    }

    pub fn has_begun(&self) -> bool {
        *self.stage.borrow() != Stage::Serving
    }

    pub fn check(&self) -> Result {
        if self.has_begun() { Err(Problem::unavailable("this node is draining")) } else { Ok(()) }
    }

    pub async fn begun(&self) {
        self.reached(Stage::Leaving).await;
    }

    /// Ready once no more connections are to be taken.
    pub(super) async fn closed(&self) {
        self.reached(Stage::Closed).await;
    }

    async fn reached(&self, stage: Stage) {
        let _ = self.stage.subscribe().wait_for(|&now| now >= stage).await;
    }
}

/// Returns once the node has no request and no socket left.
pub async fn drain(Context { drain, settings, hub, .. }: &Context) {
    drain.stage.send_modify(|stage| *stage = Stage::Leaving.max(*stage));
    if settings.bus.is_some() && settings.node.has(NodeRole::Api) {
        sleep(BALANCERS_TIME).await;
    }
    drain.stage.send_replace(Stage::Closed);
    tokio::select! {
        () = drain.work.closed() => {}
        () = dismiss_everyone(hub) => {}
        () = sleep(LONGEST_WAIT) => {
            tracing::warn!(connections = drain.work.receiver_count(), "the drain gave up waiting");
        }
    }
}

/// It never ends, since a socket that was being opened shows up later.
async fn dismiss_everyone(hub: &Hub) {
    loop {
        let players = hub.everyone();
        for batch in players.chunks(SMALLEST_BATCH.max(players.len().div_ceil(MOST_BATCHES))) {
            hub.dismiss(batch);
            sleep(BATCH_INTERVAL).await;
        }
        sleep(BATCH_INTERVAL).await;
    }
}
