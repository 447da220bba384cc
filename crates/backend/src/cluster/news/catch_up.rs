//! Makes up for lost news, by comparing the open sockets with the database.
//!
//! It takes a few players at a time, and wakes only those that are behind. So it costs the database the same whether
//! one batch was lost or the bus is down, and however many sockets there are.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::sleep;

use crate::clock::Time;
use crate::cluster::Crowd;
use crate::context::{Context, Tx};
use crate::problem::Result;
use crate::{chat, presence, pushes};

const CROWD_INTERVAL: Duration = Duration::from_millis(100);
const ROUND_INTERVAL: Duration = Duration::from_secs(1);

/// A change bears a time that is at most so long before its loss is noticed, even by another machine's clock.
const MARGIN: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Doubt {
    times: Mutex<Times>,
    bell: Notify,
}

#[derive(Default)]
struct Times {
    /// When the other nodes were last checked. Without a bus there are none.
    checked: Option<Time>,
    /// From when the next round must look, and the one that is under way.
    next: Option<Time>,
    current: Option<Time>,
}

impl Doubt {
    /// News may have been lost since the last check.
    pub(super) fn raise(&self) {
        let mut times = self.times();
        times.next = times.next.or(times.checked);
        self.bell.notify_one();
    }

    pub(super) fn note_checked(&self, now: Time) {
        self.times().checked = Some(now);
    }

    /// This node has heard of every change that bears an earlier time.
    pub fn horizon(&self, now: Time) -> Time {
        let Times { checked, next, current } = *self.times();
        [checked, next, current].into_iter().flatten().fold(now, Time::min) - MARGIN
    }

    fn times(&self) -> MutexGuard<'_, Times> {
        self.times.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub async fn run(context: Arc<Context>) {
    let (doubt, reminder) = (&context.news.doubt, Notify::new());
    let auditing = async {
        loop {
            doubt.bell.notified().await;
            {
                let mut times = doubt.times();
                times.current = times.next.take();
            }
            reminder.notify_one();
            audit(&context).await;
            doubt.times().current = None;
            sleep(ROUND_INTERVAL).await;
        }
    };
    let reminding = async {
        loop {
            reminder.notified().await;
            presence::remind_everyone(&context).await;
        }
    };
    tokio::join!(auditing, reminding);
}

/// It waits for a database that is away.
async fn audit(context: &Arc<Context>) {
    for crowd in Crowd::split(&context.hub.everyone()) {
        let compare = move |tx: &Tx| -> Result {
            pushes::audit(tx, &crowd)?;
            chat::audit(tx, &crowd)
        };
        while context.read(compare.clone()).await.is_err() {
            sleep(ROUND_INTERVAL).await;
        }
        sleep(CROWD_INTERVAL).await;
    }
}
