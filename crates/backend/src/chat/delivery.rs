//! Pushes a channel's messages to its members.
//!
//! A feed reads what is new from the database, once for all listeners, along with who is a member at that moment. So
//! messages go out in order even if their transactions report back out of order, and none reaches one who was kicked.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use matchlock_api::pushes::Push;
use matchlock_protocol::admission::PlayerId;

use super::history::{self, Stored};
use super::{Name, blocks, members};
use crate::context::{Context, Tx};
use crate::problem::Result;
use crate::pushes::Parcel;

/// After a push, what comes in this time goes out as one. A write to a socket costs far more than a message in it.
const PAUSE: Duration = Duration::from_millis(80);

const MESSAGES_A_PUSH: u32 = 50;

/// Between attempts to read.
const RETRY_PAUSE: Duration = Duration::from_secs(1);
const ATTEMPTS: u32 = 30;

/// Those of the channels that have a message on its way.
#[derive(Default)]
pub struct Feeds(Mutex<HashMap<Name, Weak<Feed>>>);

struct Feed {
    context: Arc<Context>,
    channel: Name,
    /// The number of the last message that went out.
    pushed: tokio::sync::Mutex<i64>,
}

struct Batch {
    messages: Vec<Stored>,
    /// A public channel's are too many to read, and the hub knows those who listen.
    members: Option<Vec<PlayerId>>,
    /// For each who has blocked any of the authors, which.
    blocked: HashMap<PlayerId, HashSet<PlayerId>>,
}

/// Call it in the transaction that stores the message, so that the feed starts before any later one is stored.
pub fn announce(tx: &Tx, channel: &Name, number: i64) {
    let feed = Feed::of(tx.context, channel, number - 1);
    tx.afterwards(move |context| drop(context.runtime.spawn(feed.push_up_to(number))));
}

/// Pushes a message again, as it is now.
pub fn repeat(tx: &Tx, channel: &Name, number: i64) -> Result {
    let feed = Feed::of(tx.context, channel, members::newest(tx, channel)?.0);
    let push = async move {
        let _turn = feed.pushed.lock().await;
        feed.push(number, number).await;
    };
    tx.afterwards(move |context| drop(context.runtime.spawn(push)));
    Ok(())
}

impl Feed {
    fn of(context: &Arc<Context>, channel: &Name, pushed: i64) -> Arc<Self> {
        let mut feeds = context.feeds.0.lock().unwrap_or_else(PoisonError::into_inner);
        feeds.get(channel).and_then(Weak::upgrade).unwrap_or_else(|| {
            let feed =
                Arc::new(Self { context: context.clone(), channel: channel.clone(), pushed: pushed.into() });
            feeds.insert(channel.clone(), Arc::downgrade(&feed));
            feed
        })
    }

    async fn push_up_to(self: Arc<Self>, number: i64) {
        let mut pushed = self.pushed.lock().await;
        if *pushed >= number {
            return;
        }
        loop {
            let sent = self.push(*pushed + 1, i64::MAX).await;
            *pushed = sent.last().map_or(number.max(*pushed), |last| last.number);
            if sent.len() < MESSAGES_A_PUSH as usize {
                break;
            }
        }
        tokio::time::sleep(PAUSE).await;
    }

    /// Returns what it pushed.
    async fn push(&self, first: i64, last: i64) -> Vec<Stored> {
        for _ in 0..ATTEMPTS {
            let channel = self.channel.clone();
            match self.context.read(move |tx| Batch::read(tx, &channel, first, last)).await {
                Ok(batch) => return self.post(batch),
                Err(_) => tokio::time::sleep(RETRY_PAUSE).await,
            }
        }
        tracing::warn!(channel = self.channel.as_str(), "messages were stored, and could not be pushed");
        Vec::new()
    }

    fn post(&self, Batch { messages, members, blocked }: Batch) -> Vec<Stored> {
        let hub = &self.context.hub;
        let post = |players: &[PlayerId], hidden: &HashSet<PlayerId>| {
            let shown = messages.iter().filter(|it| !hidden.contains(&it.author));
            let messages: Vec<_> = shown.map(|it| it.message.clone()).collect();
            if !messages.is_empty() {
                hub.post(
                    players,
                    &Parcel::new(Push {
                        sequence: None,
                        topic: "messages".to_owned(),
                        messages,
                        killed: None,
                    }),
                );
            }
        };
        let listeners = members.unwrap_or_else(|| hub.audience(self.channel.as_str()));
        let (blockers, others): (Vec<_>, _) = listeners.into_iter().partition(|it| blocked.contains_key(it));
        post(&others, &HashSet::new());
        blockers.into_iter().for_each(|blocker| post(&[blocker], &blocked[&blocker]));
        messages
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        let mut feeds = self.context.feeds.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A newer one may have taken its place.
        if feeds.get(&self.channel).is_some_and(|feed| feed.strong_count() == 0) {
            feeds.remove(&self.channel);
        }
    }
}

impl Batch {
    fn read(tx: &Tx, channel: &Name, first: i64, last: i64) -> Result<Self> {
        let messages = history::range(tx, channel, first, last, MESSAGES_A_PUSH)?;
        let mut blocked = HashMap::<_, HashSet<_>>::new();
        for author in messages.iter().map(|it| it.author).collect::<HashSet<_>>() {
            blocks::against(tx, author)?
                .into_iter()
                .for_each(|by| _ = blocked.entry(by).or_default().insert(author));
        }
        let members = (!channel.is_public()).then(|| members::present(tx, channel)).transpose()?;
        Ok(Self { messages, members, blocked })
    }
}
