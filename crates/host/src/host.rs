//! The host, as the backend and the process see it.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use matchlock_net::udp::UdpServer;
use matchlock_net::webtransport::WebTransportServer;
use matchlock_protocol::hosting::{
    HostError, Hosting, MatchEnded, MatchOrder, Metric, Placement, Reply, WebTransportPlace,
};
use matchlock_protocol::ticket::TicketKey;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::berth::{Berth, Berths};
use crate::measure::Tally;
use crate::recording::Scribe;
use crate::running::RunningMatch;
use crate::sockets::{self, Sockets};
use crate::thread::{Command, TickThread, spawn_judge};
use crate::worker::Worker;
use crate::{HostedGame, Settings, StartError, measure};

/// A thread that takes longer to answer is stuck.
const ANSWER_WAIT: Duration = Duration::from_secs(2);

const DISK_WAIT: Duration = Duration::from_secs(10);

pub struct Host {
    /// The newest content, and the one before, for which an order may be on its way.
    games: Mutex<[Vec<HostedGame>; 2]>,
    threads: Arc<[TickThread]>,
    /// One for each thread, or none if nothing is recorded.
    scribes: Arc<[Scribe]>,
    berths: Mutex<Berths>,
    sockets: Arc<Sockets>,
    webtransport: Option<WebTransportServer>,
    /// The moment from which every room's time counts.
    epoch: Instant,
}

impl Host {
    /// Binds the UDP ports and starts the threads. Each match's end is told to `endings`.
    ///
    /// With WebTransport, call it inside the runtime that is to do the I/O.
    pub fn start(
        settings: &Settings,
        games: Vec<HostedGame>,
        key: &TicketKey,
        endings: &UnboundedSender<MatchEnded>,
    ) -> Result<Self, StartError> {
        let epoch = Instant::now();
        let threads = settings.bind()?.into_iter().enumerate().map(|(index, socket)| {
            let address = socket.address();
            let udp = UdpServer::new(socket, key);
            let judge = spawn_judge(index).map_err(StartError::Thread)?;
            let worker = Worker::new(udp, key.clone(), epoch, settings.abandon_after, endings.clone(), judge);
            TickThread::spawn(index, address, worker).map_err(StartError::Thread)
        });
        let threads: Arc<[TickThread]> = threads.collect::<Result<_, _>>()?;
        let scribes =
            (0..threads.len()).filter_map(|index| Some(Scribe::spawn(index, settings.replays.as_ref()?)));
        let scribes = scribes.collect::<Result<_, _>>().map_err(StartError::Thread)?;
        let berths = Mutex::new(Berths::new(threads.len(), settings.matches_a_thread));
        let sockets = Arc::new(Sockets::new(key.clone(), threads.clone(), settings.strangers));
        let listen = |address| sockets::webtransport(sockets.clone(), address, settings);
        let webtransport = settings.webtransport.map(listen).transpose()?;
        let games = Mutex::new([games, Vec::new()]);
        Ok(Self { games, threads, scribes, berths, sockets, webtransport, epoch })
    }

    /// Takes every game with new content. Running matches keep theirs.
    pub fn add_content(&self, games: Vec<HostedGame>) {
        let [newest, previous] = &mut *self.games.lock().unwrap_or_else(PoisonError::into_inner);
        *previous = std::mem::replace(newest, games);
    }

    pub fn webtransport_port(&self) -> Option<u16> {
        self.webtransport.as_ref().map(|server| server.address().port())
    }

    /// The route on which WebSockets reach the matches.
    pub fn router(&self) -> Router {
        sockets::router(self.sockets.clone())
    }

    /// Ends every match, and waits a moment for the relays to carry the reason to their players, and for the disk.
    pub async fn shut_down(&self) {
        let threads = self.threads.clone();
        let stopping = async {
            let _ = spawn_blocking(move || threads.iter().for_each(TickThread::stop)).await;
            self.sockets.all_closed().await;
        };
        let _ = timeout(ANSWER_WAIT, stopping).await;
        let scribes = self.scribes.clone();
        let _ = timeout(DISK_WAIT, spawn_blocking(move || scribes.iter().for_each(Scribe::stop))).await;
    }

    fn game_for(&self, order: &MatchOrder) -> Result<HostedGame, HostError> {
        let games = self.games.lock().unwrap_or_else(PoisonError::into_inner);
        games.iter().flatten().find(|game| game.fills(order)).cloned().ok_or(HostError::UnknownGame)
    }

    fn take_berth(&self) -> Result<Berth, HostError> {
        let mut berths = self.berths.lock().unwrap_or_else(PoisonError::into_inner);
        berths.take().ok_or(HostError::Full(berths.capacity()))
    }
}

impl Hosting for Host {
    fn open(&self, order: MatchOrder) -> Reply<'_, Placement> {
        Box::pin(async move {
            let game = self.game_for(&order)?;
            let berth = self.take_berth()?;
            let (index, seats) = (berth.thread, order.terms.teams.len());
            let origin = berth.origin(game.tick_rate, self.epoch.elapsed());
            // A game's `start` may be slow, or panic.
            let make_room = game.make_room.clone();
            let room = spawn_blocking(move || make_room(order.terms, origin)).await;
            let room = room.map_err(|_| HostError::Fault)?;
            let recorder = self.scribes.get(index).map(|it| it.begin(order.id, &*room, game.packed.to_vec()));
            let running = RunningMatch::new(order.id, room, seats, berth, recorder);
            self.threads[index].send(Command::Open(Box::new(running)))?;
            let webtransport = self.webtransport.as_ref().map(|server| WebTransportPlace {
                address: server.address(),
                path: sockets::path(index),
                certificate_hashes: server.certificate_hashes(),
            });
            Ok(Placement { udp: self.threads[index].udp, websocket: sockets::path(index), webtransport })
        })
    }

    fn measure(&self) -> Reply<'_, Vec<Metric>> {
        Box::pin(async move {
            let mut tallies = Vec::new();
            for thread in self.threads.iter() {
                let (reply, answer) = oneshot::channel();
                thread.send(Command::Measure(reply))?;
                let tally = timeout(ANSWER_WAIT, answer).await.ok().and_then(Result::ok);
                tallies.push(tally.ok_or(HostError::Unavailable)?);
            }
            tallies.push(self.sockets.tally());
            let replay_failures = self.scribes.iter().map(Scribe::failures).sum();
            tallies.push(Tally { replay_failures, ..Tally::default() });
            Ok(measure::metrics(&tallies))
        })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        for thread in self.threads.iter() {
            // It fails only if the thread has already ended, or is stuck.
            let _ = thread.send(Command::Stop);
        }
    }
}
