//! Large files that never change, in a folder or on S3.

mod address;
mod folder;
mod s3;

use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt};

use tokio::sync::Semaphore;

use self::address::Address;
use self::folder::Folder;
pub use self::folder::{read_range, write_whole};
use self::s3::S3;

/// A quarter of the runtime's threads for blocking work.
const AT_ONCE: usize = 128;
const TURN_WAIT: Duration = Duration::from_secs(10);

/// A key is the server's own making, such as `replays/1.replay`. One that is not there gives
/// [`ErrorKind::NotFound`], and any other error is the store's.
///
/// Its functions block, for seconds if S3 is out. So a server calls them only inside [`Blobs::run`].
#[derive(Clone)]
pub struct Blobs {
    keeper: Arc<dyn Keeper>,
    turns: Arc<Semaphore>,
}

trait Keeper: Send + Sync {
    fn name(&self) -> String;

    fn folder(&self) -> Option<&Path> {
        None
    }

    fn put(&self, key: &str, bytes: &[u8]) -> io::Result<()>;

    fn size(&self, key: &str) -> io::Result<u64>;

    fn read(&self, key: &str, range: Range<u64>) -> io::Result<Vec<u8>>;

    fn delete(&self, key: &str) -> io::Result<()>;

    fn keys(&self) -> io::Result<Vec<String>>;
}

impl Blobs {
    pub fn new(folder: PathBuf) -> Self {
        Self::kept_by(Arc::new(Folder::new(folder)))
    }

    /// Amazon's usual variables fill in what the URL leaves out. Nothing else is asked for a key.
    pub fn on_s3(url: &str) -> Result<Self, String> {
        Ok(Self::kept_by(Arc::new(S3::new(Address::parse(url, |name| env::var(name).ok())?))))
    }

    fn kept_by(keeper: Arc<dyn Keeper>) -> Self {
        Self { keeper, turns: Arc::new(Semaphore::new(AT_ONCE)) }
    }

    /// `None` on S3.
    pub fn folder(&self) -> Option<&Path> {
        self.keeper.folder()
    }

    /// Gives `work` a thread. Only so many run at once, so a store that hangs leaves threads for everything else.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> io::Result<T> {
        let turn = tokio::time::timeout(TURN_WAIT, self.turns.clone().acquire_owned()).await;
        let (turn, blobs) = (turn.map_err(|_| io::Error::other("too much waits for it"))?, self.clone());
        tokio::task::spawn_blocking(move || (work(&blobs), turn).0).await.map_err(io::Error::other)
    }

    /// Tries all that a server does with a bucket.
    pub fn check(&self) -> io::Result<()> {
        if self.folder().is_some() {
            return Ok(());
        }
        let key = format!("check-{:016x}", fastrand::u64(..));
        // Some services make any bucket that is written to. Amazon says what is missing only to a key that may list.
        found(self.read(&key, 0..1))?;
        self.put(&key, b"?")?;
        self.read(&key, 0..1).and(self.delete(&key))
    }

    /// It appears whole or not at all.
    pub fn put(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        self.keeper.put(key, bytes)
    }

    pub fn size(&self, key: &str) -> io::Result<u64> {
        self.keeper.size(key)
    }

    /// A range past the end is an error.
    pub fn read(&self, key: &str, range: Range<u64>) -> io::Result<Vec<u8>> {
        self.keeper.read(key, range)
    }

    /// One that is not there is no error.
    pub fn delete(&self, key: &str) -> io::Result<()> {
        found(self.keeper.delete(key)).map(drop)
    }

    /// All of them, in no order.
    pub fn keys(&self) -> io::Result<Vec<String>> {
        self.keeper.keys()
    }
}

/// Tells a blob that is not there from a store that has failed.
pub fn found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// It shows no secret.
impl fmt::Display for Blobs {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.keeper.name().fmt(formatter)
    }
}
