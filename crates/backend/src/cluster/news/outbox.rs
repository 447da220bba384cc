//! Sends this node's news in numbered batches.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use matchlock_store::Bus;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::wire::{self, Header};
use super::{News, SUBJECT};
use crate::context::Context;

const GATHERING: Duration = Duration::from_millis(10);

/// With no news for so long, an empty batch goes out. Its number shows whether the one before it was lost.
const BEAT: Duration = Duration::from_secs(1);

/// A batch that passes this goes out at once. NATS takes sixteen times as much.
const FULL: usize = 64 << 10;

#[derive(Default)]
pub struct Outbox {
    batch: Mutex<Batch>,
    bell: Notify,
}

#[derive(Default)]
struct Batch {
    number: u64,
    items: Vec<u8>,
    is_last: bool,
}

impl Outbox {
    pub fn put(&self, bus: &Bus, node: i64, news: &News) {
        let mut batch = self.batch();
        if batch.items.is_empty() {
            self.bell.notify_one();
        }
        wire::append(&mut batch.items, news);
        if batch.items.len() >= FULL {
            batch.send(bus, node);
        }
    }

    pub fn close(&self, bus: &Bus, node: i64) {
        let mut batch = self.batch();
        batch.is_last = true;
        batch.send(bus, node);
    }

    fn batch(&self) -> MutexGuard<'_, Batch> {
        self.batch.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Batch {
    fn send(&mut self, bus: &Bus, node: i64) {
        let mut bytes = Vec::new();
        wire::append(&mut bytes, &Header { node, number: self.number, is_last: self.is_last });
        bytes.append(&mut self.items);
        bus.publish(SUBJECT, bytes);
        self.number += 1;
    }
}

pub async fn keep_sending(context: Arc<Context>, bus: Bus) {
    let outbox = &context.news.outbox;
    loop {
        outbox.batch().send(&bus, context.settings.node.id);
        let _ = timeout(BEAT, outbox.bell.notified()).await;
        sleep(GATHERING).await;
    }
}
