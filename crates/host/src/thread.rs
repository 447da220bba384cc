//! A tick thread, as the I/O threads see it.

use std::io;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread::{self, JoinHandle, Thread};

use matchlock_core::Seat;
use matchlock_net::relay::RelayedLink;
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{Ending, HostError};
use matchlock_protocol::ticket::Ticket;
use matchlock_room::Job;
use tokio::sync::oneshot;

use crate::measure::Tally;
use crate::running::RunningMatch;
use crate::system::spawn_behind_ticks;
use crate::worker::Worker;

/// The most commands that may wait for one thread.
pub const COMMAND_QUEUE: usize = 1024;

pub enum Command {
    Open(Box<RunningMatch>),
    /// The ticket's signature and expiry are good.
    Seat(Ticket, RelayedLink),
    Expel(MatchId, Seat, oneshot::Sender<()>),
    End(MatchId, Ending, oneshot::Sender<()>),
    Measure(oneshot::Sender<Tally>),
    Stop,
}

/// Starts a thread for the jobs of one tick thread's rooms. It ends with its sender.
pub fn spawn_judge(index: usize) -> io::Result<Sender<Job>> {
    let (jobs, queue) = mpsc::channel::<Job>();
    // A room notices by itself that its job has panicked.
    let work = move || queue.iter().for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))));
    spawn_behind_ticks(format!("judge-{index}"), work)?;
    Ok(jobs)
}

pub struct TickThread {
    pub udp: SocketAddr,
    commands: SyncSender<Command>,
    thread: Thread,
    handle: Mutex<Option<JoinHandle<()>>>,
}

impl TickThread {
    pub fn spawn(index: usize, udp: SocketAddr, worker: Worker) -> io::Result<Self> {
        let (commands, queue) = mpsc::sync_channel(COMMAND_QUEUE);
        let handle =
            thread::Builder::new().name(format!("tick-{index}")).spawn(move || worker.run(&queue))?;
        Ok(Self { udp, commands, thread: handle.thread().clone(), handle: Mutex::new(Some(handle)) })
    }

    pub fn send(&self, command: Command) -> Result<(), HostError> {
        let sent = self.commands.try_send(command);
        self.thread.unpark();
        sent.map_err(|_| HostError::Unavailable)
    }

    /// Blocks until the thread has ended its matches.
    pub fn stop(&self) {
        if let Some(handle) = self.handle.lock().ok().and_then(|mut handle| handle.take()) {
            // Either fails only if the thread has already ended.
            let _ = self.commands.send(Command::Stop);
            self.thread.unpark();
            let _ = handle.join();
        }
    }
}
