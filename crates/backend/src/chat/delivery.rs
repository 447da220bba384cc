//! Pushes a channel's messages to those of its members who listen on this node.
//!
//! A feed reads what is new from the database, once for all listeners, along with who is a member at that moment. So
//! messages go out in order even if their news comes out of order or not at all, and none reaches one who was kicked.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use matchlock_api::pushes::Push;
use matchlock_protocol::admission::PlayerId;
use tokio::time::sleep;

use super::history::{self, Stored};
use super::{Name, blocks, members};
use crate::clock::{MINUTE, Time};
use crate::cluster::{Crowd, News};
use crate::context::{Context, Tx};
use crate::problem::Result;
use crate::pushes::{Hub, Parcel};

/// After a push, what comes in this time goes out as one. A write to a socket costs far more than a message in it.
const PAUSE: Duration = Duration::from_millis(80);

const MESSAGES_A_PUSH: u32 = 50;

/// Between attempts to read.
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// A feed is kept until its last news is so much older than the horizon. So a new one repeats nothing.
const MEMORY: Duration = MINUTE;

/// Those of the channels that have had a message lately.
#[derive(Default)]
pub struct Feeds(Mutex<State>);

#[derive(Default)]
struct State {
    feeds: HashMap<Name, Feed>,
    tidied: Option<Time>,
}

struct Feed {
    task: Task,
    /// The number of the last message that it has heard of, and when.
    newest: i64,
    heard: Time,
    is_running: bool,
}

/// What a feed does next.
#[derive(Clone)]
struct Task {
    /// The number of the last message that went out.
    pushed: i64,
    /// A new feed may not have heard of the first message first, so it looks back to this time.
    since: Option<Time>,
    /// Messages that go out once more, as they are now.
    again: Vec<i64>,
}

struct Batch {
    messages: Vec<Stored>,
    /// How far the feed is once they are out.
    pushed: i64,
    /// A public channel's are too many to read, and the hub knows those who listen.
    members: Option<Vec<PlayerId>>,
    /// For each who has blocked any of the authors, which.
    blocked: HashMap<PlayerId, HashSet<PlayerId>>,
}

/// In a cluster it names the members, which spares most nodes a look.
pub fn announce(tx: &Tx, channel: &Name, number: i64) -> Result {
    let names_members = tx.settings().bus.is_some() && !channel.is_public();
    let members = names_members.then(|| members::present(tx, channel)).transpose()?;
    let members = members.map(|members| members.iter().map(|player| player.0).collect());
    tx.broadcast(News::Message { channel: channel.clone(), number, members });
    Ok(())
}

/// Pushes the messages up to this one.
pub fn deliver(context: &Arc<Context>, channel: Name, number: i64, members: Option<&[PlayerId]>) {
    let has_listeners = match members {
        Some(members) => members.iter().any(|&player| context.hub.is_listening(player)),
        None => !channel.is_public() || context.hub.has_audience(channel.as_str()),
    };
    update(context, channel, |feed| {
        feed.newest = feed.newest.max(number);
        if feed.task.since.is_some() {
            feed.task.pushed = feed.task.pushed.min(number - 1);
        }
        if !has_listeners && !feed.is_running {
            (feed.task.pushed, feed.task.since) = (feed.newest, None);
        }
    });
}

/// Pushes a message again, as it is now.
pub fn deliver_again(context: &Arc<Context>, channel: Name, number: i64) {
    update(context, channel, |feed| feed.task.again.push(number));
}

/// Delivers what these listeners' channels have had since this node was last sure of its news.
pub fn audit(tx: &Tx, crowd: &Crowd) -> Result {
    let sql = "SELECT DISTINCT name, newest FROM chat_members JOIN channels ON name = channel
        WHERE player IN (CROWD) AND last IS NULL AND updated + 0 >= ?1";
    for (channel, newest) in crowd.all(tx, sql, &[&tx.context.news.doubt.horizon(tx.now)])? {
        deliver(tx.context, channel, newest, None);
    }
    Ok(())
}

/// Makes the channel's feed if it has none, and starts it if it has anything to do.
fn update(context: &Arc<Context>, channel: Name, change: impl FnOnce(&mut Feed)) {
    let now = context.settings.clock.now();
    let (horizon, mut state) = (context.news.doubt.horizon(now), context.feeds.state());
    if state.tidied.is_none_or(|tidied| now.since(tidied) >= MEMORY) {
        state.feeds.retain(|_, feed| feed.is_running || feed.heard + MEMORY >= horizon);
        state.tidied = Some(now);
    }
    let feed = state.feeds.entry(channel.clone()).or_insert_with(|| Feed {
        task: Task { pushed: i64::MAX, since: Some(horizon), again: Vec::new() },
        newest: 0,
        heard: now,
        is_running: false,
    });
    feed.heard = now;
    change(feed);
    if feed.has_work() && !std::mem::replace(&mut feed.is_running, true) {
        drop(state);
        context.runtime.spawn(run(context.clone(), channel));
    }
}

async fn run(context: Arc<Context>, channel: Name) {
    while let Some((task, newest)) = context.feeds.next_task(&channel) {
        let (name, repeated) = (channel.clone(), task.again.len());
        let Ok(batch) = context.read(move |tx| Batch::read(tx, &name, &task, newest)).await else {
            sleep(RETRY_PAUSE).await;
            continue;
        };
        if let Some(Feed { task, .. }) = context.feeds.state().feeds.get_mut(&channel) {
            (task.pushed, task.since) = (batch.pushed, None);
            task.again.drain(..repeated);
        }
        if batch.post(&context.hub, &channel) < MESSAGES_A_PUSH as usize {
            sleep(PAUSE).await;
        }
    }
}

impl Feeds {
    /// With the number of the newest message. A feed that has none stops running.
    fn next_task(&self, channel: &Name) -> Option<(Task, i64)> {
        let mut state = self.state();
        let feed = state.feeds.get_mut(channel)?;
        feed.is_running = feed.has_work();
        feed.is_running.then(|| (feed.task.clone(), feed.newest))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Feed {
    fn has_work(&self) -> bool {
        self.task.pushed < self.newest || !self.task.again.is_empty()
    }
}

impl Batch {
    fn read(tx: &Tx, channel: &Name, task: &Task, newest: i64) -> Result<Self> {
        let pushed = match task.since {
            Some(since) => history::last_before(tx, channel, since)?.min(task.pushed),
            None => task.pushed,
        };
        let new = history::range(tx, channel, pushed + 1, i64::MAX, MESSAGES_A_PUSH)?;
        let mut messages = Vec::new();
        for &number in task.again.iter().filter(|&&number| number <= pushed) {
            messages.extend(history::range(tx, channel, number, number, 1)?);
        }
        let pushed = new.last().map_or(pushed.max(newest), |it| it.number);
        messages.extend(new);
        let mut blocked = HashMap::<_, HashSet<_>>::new();
        for author in messages.iter().map(|it| it.author).collect::<HashSet<_>>() {
            blocks::against(tx, author)?
                .into_iter()
                .for_each(|by| _ = blocked.entry(by).or_default().insert(author));
        }
        let members = (!channel.is_public()).then(|| members::present(tx, channel)).transpose()?;
        Ok(Self { messages, pushed, members, blocked })
    }

    /// Returns how many messages it had.
    fn post(self, hub: &Hub, channel: &Name) -> usize {
        let Self { messages, members, blocked, .. } = self;
        let post = |players: &[PlayerId], hidden: &HashSet<PlayerId>| {
            let shown = messages.iter().filter(|it| !hidden.contains(&it.author));
            let messages: Vec<_> = shown.map(|it| it.message.clone()).collect();
            if !messages.is_empty() {
                hub.post(
                    players,
                    &Parcel::new(Push { topic: "messages".to_owned(), messages, ..Push::default() }),
                );
            }
        };
        let listeners = members.unwrap_or_else(|| hub.audience(channel.as_str()));
        let (blockers, others): (Vec<_>, _) = listeners.into_iter().partition(|it| blocked.contains_key(it));
        post(&others, &HashSet::new());
        blockers.into_iter().for_each(|blocker| post(&[blocker], &blocked[&blocker]));
        messages.len()
    }
}
