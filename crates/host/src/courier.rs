//! Offers what is in the spool to a backend. Each item has its own tries, so a bad one holds up no other.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use matchlock_protocol::hosting::{Receipt, Reporting};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use crate::spool::{Item, Spool};

/// After a failure. It doubles with each.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

const RECEIPT_WAIT: Duration = Duration::from_secs(60);

/// How many are on offer at once. A recording is in memory meanwhile.
const ENDINGS_AT_ONCE: usize = 64;
const RECORDINGS_AT_ONCE: usize = 4;

pub struct Courier<'a> {
    spool: &'a Arc<Spool>,
    backend: &'a dyn Reporting,
    endings: Semaphore,
    recordings: Semaphore,
}

impl<'a> Courier<'a> {
    pub fn new(spool: &'a Arc<Spool>, backend: &'a dyn Reporting) -> Self {
        let (endings, recordings) = (Semaphore::new(ENDINGS_AT_ONCE), Semaphore::new(RECORDINGS_AT_ONCE));
        Self { spool, backend, endings, recordings }
    }

    pub async fn run(&self) {
        let (mut errands, mut begun) = (FuturesUnordered::new(), HashSet::new());
        loop {
            let ready = [self.spool.ready_endings(), self.spool.ready_recordings()].concat();
            errands
                .extend(ready.into_iter().filter(|&item| begun.insert(item)).map(|item| self.persist(item)));
            tokio::select! {
                Some(item) = errands.next() => drop(begun.remove(&item)),
                () = self.spool.news.notified() => {}
            }
        }
    }

    pub async fn try_each_once(&self) {
        join_all(self.spool.ready_endings().into_iter().map(|item| self.attempt(item))).await;
        join_all(self.spool.ready_recordings().into_iter().map(|item| self.attempt(item))).await;
    }

    async fn persist(&self, item: Item) -> Item {
        let mut pause = FIRST_PAUSE;
        while !self.attempt(item).await {
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(2 * pause);
        }
        item
    }

    /// Returns whether the item is settled.
    async fn attempt(&self, item: Item) -> bool {
        let Err(cause) = self.offer(item).await else { return true };
        let (Item::Ending(match_id) | Item::Recording(match_id)) = item;
        tracing::warn!(%match_id, ?item, cause, "the backend has not taken it, so it is kept");
        false
    }

    async fn offer(&self, item: Item) -> Result<(), String> {
        match item {
            Item::Ending(id) => {
                let _turn = self.endings.acquire().await;
                if let Some(ended) = self.on_disk(move |spool| spool.ending(id)).await? {
                    await_receipt(self.backend.report(ended)).await?;
                }
            }
            Item::Recording(id) => {
                let _turn = self.recordings.acquire().await;
                let read = self.on_disk(move |spool| spool.recording(id)).await?;
                if let Some(recording) = read.map_err(|cause| format!("it cannot be read: {cause}"))? {
                    await_receipt(self.backend.deliver(recording)).await?;
                }
            }
        }
        self.on_disk(move |spool| spool.settle(item)).await
    }

    async fn on_disk<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Spool) -> T + Send + 'static,
    ) -> Result<T, String> {
        let spool = self.spool.clone();
        spawn_blocking(move || work(&spool)).await.map_err(|cause| cause.to_string())
    }
}

async fn await_receipt(receipt: Receipt<'_>) -> Result<(), String> {
    timeout(RECEIPT_WAIT, receipt).await.map_err(|_| format!("no answer came in {RECEIPT_WAIT:?}"))?
}
