//! Gives each queue and scheduled job one owner.
//!
//! Once a second every node looks at the others. It removes any whose beat has stood still for several looks, works
//! out the same [shares] as they do, and takes the leases of its own. No clock is read. A node may be wrong about
//! another's death, and that costs only a handover, since the [fence] keeps a former owner from writing.

mod fence;
mod roll;
mod shares;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, Notify, watch};
use tokio::time::{MissedTickBehavior, interval};

pub use self::fence::{Fence, LEASE_LOST};
pub use self::roll::{Roll, living, statuses};
pub use self::shares::Bids;
use super::{Node, jobs};
use crate::context::{Context, Tx};
use crate::problem::Result;
use crate::service::Service;

const LOOK_INTERVAL: Duration = Duration::from_secs(1);

/// It takes longer than the database lets a transaction stand idle, so a frozen node's locks are gone by then.
const MOST_MISSES: u32 = 6;

pub const SERVICE: Service = Service {
    name: "leases",
    migrations: &[include_str!("leases/1.sql")],
    routes: |_| {},
    records: &[],
    sweep: |_| Ok(()),
};

#[derive(Default)]
pub struct Leases {
    /// As of the last look.
    roll: watch::Sender<Roll>,
    lookout: Mutex<Lookout>,
    bell: Notify,
}

#[derive(Default)]
struct Lookout {
    /// For each other node, its last beat and how many looks since have found the same.
    beats: HashMap<i64, (i64, u32)>,
    bids: Bids,
    has_joined: bool,
    has_left: bool,
}

impl Leases {
    /// Some node has come or gone.
    pub fn wake(&self) {
        self.bell.notify_one();
    }

    pub fn roll(&self) -> Roll {
        self.roll.borrow().clone()
    }
}

/// The fence of a lease that this node held at its last look.
pub fn held(context: &Context, lease: &str) -> Option<Fence> {
    context.leases.roll.borrow().fence(lease, context.settings.node.id)
}

pub async fn wait_for(context: &Context, lease: &str) {
    let is_held = |roll: &Roll| roll.fence(lease, context.settings.node.id).is_some();
    let _ = context.leases.roll.subscribe().wait_for(is_held).await;
}

pub async fn keep(context: &Arc<Context>) {
    let mut seconds = interval(LOOK_INTERVAL);
    seconds.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let is_timed = tokio::select! {
            _ = seconds.tick() => true,
            () = context.leases.bell.notified() => false,
        };
        jobs::note(context, "leases", look(context, is_timed).await);
    }
}

/// Only a timed look counts against a node that is silent.
pub async fn look(context: &Arc<Context>, is_timed: bool) -> Result {
    let (me, mut lookout) = (&context.settings.node, context.leases.lookout.lock().await);
    if lookout.has_left {
        return Ok(());
    }
    // A node that cannot work out its bids still lives, and stands by its last.
    jobs::note(context, "bids", context.read(jobs::bids).await.map(|bids| lookout.bids = bids));
    let (mut roll, bids) = (context.read(Roll::read).await?, lookout.bids.clone());
    let is_new = roll.nodes.iter().all(|node| node.id != me.id || node.bids != bids);
    let dead = lookout.find_dead(&roll, me, is_timed);
    roll.remove(&dead);
    roll.enter(me, bids.clone());
    let due = roll.due_to(me.id);

    // A node that is alone has nobody to convince, and leaves the disk in peace.
    let is_change = is_new || !dead.is_empty() || !due.is_empty();
    if is_change || roll.nodes.len() > 1 {
        let work = move |tx: &Tx| {
            roll::beat(tx, &bids)?;
            if is_new || !dead.is_empty() {
                announce(tx);
            }
            dead.iter().try_for_each(|&node| roll::strike_off(tx, node))?;
            due.iter().try_for_each(|fence| fence.raise(tx))
        };
        context.write(work).await?;
    }
    if is_change {
        // Another node may have been quicker.
        roll = context.read(Roll::read).await?;
        context.nudge.notify_one();
    }
    lookout.has_joined = true;
    context.leases.roll.send_replace(roll);
    Ok(())
}

/// The others take this node's leases at once, and it takes no more.
pub async fn leave(context: &Arc<Context>) -> Result {
    context.leases.lookout.lock().await.has_left = true;
    context.leases.roll.send_modify(|roll| roll.remove(&[context.settings.node.id]));
    let work = |tx: &Tx| {
        announce(tx);
        roll::strike_off(tx, tx.settings().node.id)
    };
    context.write(work).await
}

fn announce(tx: &Tx) {
    tx.broadcast(super::News::Leases);
}

impl Lookout {
    /// At its start a node takes any other of its name for its own former self.
    fn find_dead(&mut self, roll: &Roll, me: &Node, is_timed: bool) -> Vec<i64> {
        let (before, mut dead) = (std::mem::take(&mut self.beats), Vec::new());
        for node in roll.nodes.iter().filter(|node| node.id != me.id) {
            let unchanged = before.get(&node.id).filter(|&&(beat, _)| beat == node.beat);
            let misses = unchanged.map_or(0, |&(_, misses)| misses + u32::from(is_timed));
            self.beats.insert(node.id, (node.beat, misses));
            if misses >= MOST_MISSES {
                tracing::warn!(node = ?node.name, "a node fell silent, and loses its leases");
                dead.push(node.id);
            } else if !self.has_joined && node.name == me.name {
                dead.push(node.id);
            }
        }
        dead
    }
}
