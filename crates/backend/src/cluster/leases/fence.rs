//! Keeps a node that has lost a lease from writing as its owner.

use crate::context::Tx;
use crate::problem::{Problem, Result};

pub const LEASE_LOST: &str = "lease_lost";

tokio::task_local! {
    static CURRENT: Fence;
}

/// One node's one tenure of a lease.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fence {
    pub lease: String,
    pub holder: i64,
    pub epoch: i64,
}

impl Fence {
    /// Each transaction in which `work` writes first checks this fence. A task that it spawns is on its own.
    pub async fn guard<T>(self, work: impl Future<Output = T>) -> T {
        CURRENT.scope(self, work).await
    }

    /// The one that guards the caller.
    pub fn current() -> Option<Self> {
        CURRENT.try_with(Self::clone).ok()
    }

    /// Transactions are serializable, so one that passes comes before all that the next owner does.
    pub fn check(&self, tx: &Tx) -> Result {
        let sql = "SELECT 1 FROM leases WHERE name = ?1 AND holder = ?2 AND epoch = ?3";
        match tx.exists(sql, &[&self.lease, &self.holder, &self.epoch])? {
            true => Ok(()),
            false => Err(Problem::conflict(format!("{} has another owner", self.lease)).code(LEASE_LOST)),
        }
    }

    /// Begins this tenure, unless another of the same epoch has begun.
    pub(super) fn raise(&self, tx: &Tx) -> Result {
        let sql = "INSERT INTO leases VALUES (?1, ?2, ?3)
            ON CONFLICT (name) DO UPDATE SET holder = ?2, epoch = ?3 WHERE leases.epoch < ?3";
        if tx.run(sql, &[&self.lease, &self.holder, &self.epoch])? > 0 {
            let Self { lease, epoch, .. } = self.clone();
            tx.after_commit(move || tracing::debug!(lease, epoch, "lease taken"));
        }
        Ok(())
    }
}
