//! The thread that takes endings off the tick threads, and saves them.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{Ending, MatchEnded};
use tokio::sync::oneshot;

use super::{Debt, Spool};

enum Order {
    Save(MatchEnded),
    Answer(oneshot::Sender<()>),
}

pub struct Clerk {
    spool: Arc<Spool>,
    orders: Sender<Order>,
}

/// A match's promise of an ending. Dropped unkept, it tells the spool that there will be none.
pub struct Pledge {
    pub id: MatchId,
    /// Until it is kept.
    clerk: Option<Clerk>,
}

impl Clerk {
    /// The thread ends with this and the last of its pledges.
    pub fn spawn(spool: Arc<Spool>) -> io::Result<Self> {
        let (orders, queue) = mpsc::channel();
        let clerk = Self { spool: spool.clone(), orders };
        let obey = move |order| match order {
            Order::Save(ended) => spool.add_ending(ended),
            Order::Answer(reply) => drop(reply.send(())),
        };
        std::thread::Builder::new().name("clerk".to_owned()).spawn(move || queue.iter().for_each(obey))?;
        Ok(clerk)
    }

    /// `None` if something is owed for a match of this id already.
    pub fn pledge(&self, id: MatchId) -> Option<Pledge> {
        let mut owed = self.spool.owed();
        if owed.endings.contains_key(&id) || owed.recordings.contains(&id) {
            return None;
        }
        owed.endings.insert(id, Debt::Pledged);
        Some(Pledge { id, clerk: Some(Self { spool: self.spool.clone(), orders: self.orders.clone() }) })
    }

    /// Waits until every ending that was given before is in the spool.
    pub async fn catch_up(&self) {
        let (reply, answer) = oneshot::channel();
        if self.orders.send(Order::Answer(reply)).is_ok() {
            let _ = answer.await;
        }
    }
}

impl Pledge {
    pub fn is_kept(&self) -> bool {
        self.clerk.is_none()
    }

    /// Only the first ending counts.
    pub fn keep(&mut self, ending: Ending) {
        if let Some(clerk) = self.clerk.take() {
            // The thread outlives every sender.
            let _ = clerk.orders.send(Order::Save(MatchEnded { id: self.id, ending }));
        }
    }
}

impl Drop for Pledge {
    fn drop(&mut self) {
        if let Some(Clerk { spool, .. }) = &self.clerk {
            spool.owed().endings.remove(&self.id);
            spool.news.notify_one();
        }
    }
}
