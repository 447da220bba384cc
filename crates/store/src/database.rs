//! Hands transactions to the threads that own the connections.

use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Sender, bounded};
use tokio::sync::oneshot;

use crate::job::{Errand, Order};
use crate::{Error, Location, Migrations, Transaction, migrate, postgresql, sqlite};

/// More transactions than this are refused, and not kept waiting.
const QUEUE: usize = 32_768;

const SQLITE_READERS: usize = 2;
const POSTGRES_CONNECTIONS: usize = 8;

/// Its threads end once it is dropped and their work is done.
pub struct Database {
    reads: Sender<Order>,
    writes: Sender<Order>,
}

impl Database {
    /// Connects, and brings each service's tables up to date.
    pub async fn open(location: &Location, migrations: Vec<Migrations>) -> Result<Self, Error> {
        let (writes, queue) = bounded(QUEUE);
        let reads = match location.clone() {
            Location::Sqlite(path) => {
                let (reads, reading) = bounded(QUEUE);
                for _ in 0..SQLITE_READERS {
                    let (path, reading) = (path.clone(), reading.clone());
                    spawn("db-read", move || sqlite::serve(&path, &reading, || ()))?;
                }
                let ((wrote, written), file) = (bounded(1), path.clone());
                spawn("db-checkpoint", move || sqlite::checkpoint(&file, &written))?;
                spawn("db-write", move || sqlite::serve(&path, &queue, || _ = wrote.try_send(())))?;
                reads
            }
            Location::Postgres(config) => {
                let pool = Arc::<postgresql::Pool>::default();
                for _ in 0..POSTGRES_CONNECTIONS {
                    let (config, queue, pool) = (config.clone(), queue.clone(), pool.clone());
                    spawn("db", move || postgresql::serve(*config, &queue, &pool))?;
                }
                writes.clone()
            }
        };
        let database = Self { reads, writes };
        database.write(move |transaction| migrate::run(transaction, &migrations)).await?;
        Ok(database)
    }

    /// `work` sees the database as it was at one moment.
    pub async fn read<T, E>(
        &self,
        work: impl Fn(&Transaction) -> Result<T, E> + Send + 'static,
    ) -> Result<T, E>
    where
        T: Send + 'static,
        E: From<Error> + Send + 'static,
    {
        submit(&self.reads, false, work).await
    }

    /// Returns once the changes are on disk. An error undoes them all. `work` may be run several times, so anything
    /// that it does outside the database belongs in [`Transaction::after_commit`].
    pub async fn write<T, E>(
        &self,
        work: impl Fn(&Transaction) -> Result<T, E> + Send + 'static,
    ) -> Result<T, E>
    where
        T: Send + 'static,
        E: From<Error> + Send + 'static,
    {
        submit(&self.writes, true, work).await
    }
}

async fn submit<T: Send + 'static, E: From<Error> + Send + 'static>(
    queue: &Sender<Order>,
    is_writing: bool,
    work: impl Fn(&Transaction) -> Result<T, E> + Send + 'static,
) -> Result<T, E> {
    let (reply, answer) = oneshot::channel();
    let job = Box::new(Errand { work, result: None, reply });
    queue.try_send(Order { job, is_writing }).map_err(|_| Error::Busy)?;
    answer.await.map_err(|_| Error::Unavailable("its thread has ended".to_owned()))?
}

fn spawn(name: &str, serve: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    let spawned = thread::Builder::new().name(name.to_owned()).spawn(serve);
    spawned.map(drop).map_err(|cause| Error::Unavailable(format!("cannot start a thread: {cause}")))
}
