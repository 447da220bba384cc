//! The threads that write one tick thread's replays.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use matchlock_protocol::admission::MatchId;
use matchlock_room::Room;

use super::Recorder;
use super::transcript::Transcript;
use crate::spool::Spool;
use crate::system::spawn_behind_ticks;

/// It looks for reels this often, since waking it would cost a tick thread a lock and a system call.
const ROUND: Duration = Duration::from_millis(100);

/// Files that may wait to be synced.
const SYNC_QUEUE: usize = 1024;

pub struct Scribe {
    folder: PathBuf,
    /// `None` tells it to stop.
    orders: Sender<Option<Transcript>>,
    failures: Arc<AtomicU64>,
    handles: Mutex<Vec<JoinHandle<()>>>,
}

impl Scribe {
    pub fn spawn(index: usize, folder: &Path, spool: Arc<Spool>) -> io::Result<Self> {
        let (orders, queue) = mpsc::channel();
        let (syncer, unsynced) = mpsc::sync_channel::<Arc<File>>(SYNC_QUEUE);
        let failures = Arc::new(AtomicU64::new(0));
        let count = failures.clone();
        let write = move || run(&queue, &syncer, &count, &spool);
        // A file that cannot be synced has no remedy here, and its next write will tell.
        let sync = move || unsynced.iter().for_each(|file| drop(file.sync_data()));
        let handles = vec![
            spawn_behind_ticks(format!("scribe-{index}"), write)?,
            spawn_behind_ticks(format!("syncer-{index}"), sync)?,
        ];
        Ok(Self { folder: folder.to_owned(), orders, failures, handles: Mutex::new(handles) })
    }

    /// `content` is the packed form.
    pub fn begin(&self, id: MatchId, room: &dyn Room, content: Vec<u8>) -> Recorder {
        let (mut header, plan) = room.replay_header(content);
        header.match_id = id.0;
        let (recorder, reels) = Recorder::new(plan.clone(), header.roster.len());
        let transcript = Transcript::new(id, self.folder.clone(), header, plan, reels);
        // Once it has stopped, the recorder counts every tick as lost.
        let _ = self.orders.send(Some(transcript));
        recorder
    }

    /// The files that it has given up.
    pub fn failures(&self) -> u64 {
        self.failures.load(Relaxed)
    }

    /// Blocks until what has been recorded is on the disk.
    pub fn stop(&self) {
        let _ = self.orders.send(None);
        let handles = self.handles.lock().map(|mut handles| std::mem::take(&mut *handles));
        handles.into_iter().flatten().for_each(|handle| drop(handle.join()));
    }
}

fn run(
    orders: &Receiver<Option<Transcript>>,
    syncer: &SyncSender<Arc<File>>,
    failures: &AtomicU64,
    spool: &Spool,
) {
    let on_error = |transcript: &Transcript, cause: io::Error| {
        failures.fetch_add(1, Relaxed);
        tracing::error!(match_id = %transcript.id, %cause, "the replay ends here, and its match goes on");
    };
    let mut transcripts = Vec::<Transcript>::new();
    loop {
        let order = orders.recv_timeout(if transcripts.is_empty() { Duration::MAX } else { ROUND });
        let is_last_round = matches!(order, Ok(None) | Err(RecvTimeoutError::Disconnected));
        transcripts.extend(order.into_iter().flatten());
        let ended = transcripts.extract_if(.., |transcript| !transcript.catch_up(syncer, on_error));
        ended.for_each(|transcript| spool.add_recording(transcript.id));
        if is_last_round {
            break;
        }
    }
}
