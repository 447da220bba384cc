//! A transaction on its way to a connection's thread, and its answer on the way back.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use tokio::sync::oneshot;

use crate::transaction::Effect;
use crate::{Error, Transaction};

pub trait Job: Send {
    /// Returns whether to commit. It may be called again, and then the earlier call counts for nothing.
    fn run(&mut self, transaction: &Transaction) -> bool;

    /// Gives the caller what the last run returned, or else the error.
    fn finish(self: Box<Self>, ending: Result<(), Error>);
}

pub struct Order {
    pub job: Box<dyn Job>,
    pub is_writing: bool,
    pub asked: Instant,
}

impl Order {
    pub fn finish(self, ending: Result<Vec<Effect>, Error>) {
        // An effect that panics must not take the connection's thread with it.
        let run = |effect: Effect| _ = catch_unwind(AssertUnwindSafe(effect));
        self.job.finish(ending.map(|effects| effects.into_iter().for_each(run)));
    }
}

pub struct Errand<F, T, E> {
    pub work: F,
    pub result: Option<Result<T, E>>,
    pub reply: oneshot::Sender<Result<T, E>>,
}

impl<F, T, E> Job for Errand<F, T, E>
where
    F: Fn(&Transaction) -> Result<T, E> + Send,
    T: Send,
    E: From<Error> + Send,
{
    fn run(&mut self, transaction: &Transaction) -> bool {
        // Reads that nobody waits for any more would keep a backlog from ever clearing.
        if !transaction.is_writing() && self.reply.is_closed() {
            return false;
        }
        self.result = catch_unwind(AssertUnwindSafe(|| (self.work)(transaction))).ok();
        // PostgreSQL would answer the commit with a rollback and no error, so a failure cannot be passed over.
        if let (Some(Ok(_)), Some(failure)) = (&self.result, transaction.failure()) {
            self.result = Some(Err(failure.clone().into()));
        }
        matches!(self.result, Some(Ok(_)))
    }

    fn finish(self: Box<Self>, ending: Result<(), Error>) {
        let Self { result, reply, .. } = *self;
        if result.is_none() && reply.is_closed() {
            return;
        }
        let result = ending.and(result.ok_or_else(|| Error::Fault("it panicked".to_owned())));
        // The caller may have stopped waiting.
        let _ = reply.send(result.unwrap_or_else(|error| Err(error.into())));
    }
}
