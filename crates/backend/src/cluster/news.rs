//! What one node tells all, itself too. News only says "look now": what it is about is in the database.

mod bulletins;
mod catch_up;
mod outbox;
mod peers;
mod wire;

use std::sync::Arc;

use matchlock_protocol::admission::PlayerId;
use matchlock_protocol::hosting::Metric;
use serde::{Deserialize, Serialize};

pub use self::bulletins::{SERVICE as BULLETINS, proclaim};
use self::catch_up::Doubt;
use self::outbox::Outbox;
use self::peers::Peers;
use crate::context::Context;
use crate::problem::{Problem, Result};
use crate::{chat, flags, presence, pushes, releases};

const SUBJECT: &str = "news";

/// Releases run side by side, and each skips what it cannot read. So a variant keeps its name and its meaning.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// The matchmaker has something to do.
    Matchmaker,
    /// The host of this name has orders.
    Host(String),
    /// A node has come or gone.
    Leases,
    /// A flag was switched, or a release published.
    Follow,
    /// This player has a push, or a session has ended.
    Wake(u64),
    /// These players have a friend or a clan-mate whose presence has changed.
    Presence(Vec<u64>),
    /// Every socket gets a push of this topic.
    Everyone(String),
    /// With its `members`, a node knows without a look that none of them is listening there.
    Message {
        channel: chat::Name,
        number: i64,
        members: Option<Vec<u64>>,
    },
    MessageDeleted {
        channel: chat::Name,
        number: i64,
    },
    /// The sender has lost the database during a write, which may have been stored with its news untold.
    Untold,
}

/// This node's end of the bus.
#[derive(Default)]
pub struct Newsdesk {
    outbox: Outbox,
    peers: Peers,
    pub doubt: Doubt,
}

/// It never waits.
pub fn broadcast(context: &Arc<Context>, news: News) {
    if let Some(bus) = &context.settings.bus {
        context.news.outbox.put(bus, context.settings.node.id, &news);
    }
    hear(context, news);
}

fn hear(context: &Arc<Context>, news: News) {
    let players = |ids: Vec<u64>| Vec::from_iter(ids.into_iter().map(PlayerId));
    match news {
        News::Matchmaker => context.nudge.notify_one(),
        News::Leases => context.leases.wake(),
        News::Host(name) => crate::hosts::hear(context, &name),
        News::Follow => drop(context.runtime.spawn(follow(context.clone()))),
        News::Wake(player) => context.hub.wake(PlayerId(player)),
        News::Presence(onlookers) => context.hub.post(&players(onlookers), &pushes::passing(presence::TOPIC)),
        News::Everyone(topic) => pushes::tell_everyone_now(context, pushes::passing(&topic)),
        News::Message { channel, number, members } => {
            chat::deliver(context, channel, number, members.map(players).as_deref());
        }
        News::MessageDeleted { channel, number } => chat::deliver_again(context, channel, number),
        News::Untold => context.news.doubt.raise(),
    }
}

/// Every node does this each second anyway, and logs a failure then.
async fn follow(context: Arc<Context>) {
    let _ = tokio::join!(flags::follow(&context), releases::follow(&context));
}

/// If there is a bus, the node tells and hears news on it from now on.
pub async fn join_bus(context: &Arc<Context>) -> Result {
    let Some(bus) = &context.settings.bus else { return Ok(()) };
    let subscription = bus.subscribe(SUBJECT).await.map_err(Problem::unavailable)?;
    let newest_bulletin = context.read(bulletins::newest).await?;
    context.news.doubt.note_checked(context.settings.clock.now());
    tokio::spawn(outbox::keep_sending(context.clone(), bus.clone()));
    tokio::spawn(peers::listen(context.clone(), subscription));
    tokio::spawn(peers::watch(context.clone(), newest_bulletin));
    tokio::spawn(catch_up::run(context.clone()));
    Ok(())
}

/// Sends what is left, and says that there will be no more, so that no node takes the silence for a loss.
pub async fn leave_bus(context: &Arc<Context>) {
    if let Some(bus) = &context.settings.bus {
        context.news.outbox.close(bus, context.settings.node.id);
        bus.flush().await;
    }
}

pub fn bus_metrics(context: &Context) -> Vec<Metric> {
    let Some(bus) = &context.settings.bus else { return Vec::new() };
    let (gaps, unheard) = context.news.peers.losses();
    vec![
        Metric::new("matchlock_bus_connected", "Whether this node reaches NATS.", bus.is_connected().into()),
        Metric::new("matchlock_bus_gaps_total", "Times that another node's news was lost on its way.", gaps),
        Metric::new("matchlock_bus_unheard_nodes", "Living nodes that this one does not hear.", unheard),
    ]
}
