//! The host, as the backend and the process see it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use futures_util::future::join_all;
use matchlock_core::Seat;
use matchlock_net::udp::UdpServer;
use matchlock_net::webtransport::WebTransportServer;
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{
    Ending, HostError, Hosting, Load, MatchOrder, Metric, Placement, Reply, Reporting, WebTransportPlace,
};
use matchlock_protocol::pieces::Depot;
use matchlock_protocol::ticket::TicketKey;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::berth::Berths;
use crate::courier::Courier;
use crate::measure::Tally;
use crate::meter::Gauge;
use crate::recording::Scribe;
use crate::running::{Patience, RunningMatch};
use crate::sockets::{self, Sockets};
use crate::spool::{Clerk, Spool};
use crate::thread::{Command, TickThread, spawn_judge};
use crate::worker::Worker;
use crate::{HostedGame, Settings, StartError, Uploader, measure};

/// A thread that takes longer to answer is stuck.
const ANSWER_WAIT: Duration = Duration::from_secs(2);

const DISK_WAIT: Duration = Duration::from_secs(10);

const RECENT_CONTENTS: usize = 8;

pub struct Host {
    /// The newest content, and the one before, for which an order may be on its way.
    games: Mutex<[Vec<HostedGame>; 2]>,
    /// Content that came with orders, the last used first, so that a published release is unpacked once.
    recent: Mutex<Vec<HostedGame>>,
    threads: Arc<[TickThread]>,
    /// One for each thread, or none if nothing is recorded.
    scribes: Arc<[Scribe]>,
    berths: Mutex<Berths>,
    spool: Arc<Spool>,
    clerk: Clerk,
    no_show_after: Duration,
    abandon_after: Duration,
    sockets: Arc<Sockets>,
    webtransport: Option<WebTransportServer>,
    /// The moment from which every room's time counts.
    epoch: Instant,
}

impl Host {
    /// Binds the UDP ports and starts the threads. What the spool holds waits for the [courier](Self::courier).
    ///
    /// With WebTransport, call it inside the runtime that is to do the I/O.
    pub fn start(settings: &Settings, games: Vec<HostedGame>, key: &TicketKey) -> Result<Self, StartError> {
        let epoch = Instant::now();
        let spool = Arc::new(Spool::open(settings.spool.as_deref())?);
        let clerk = Clerk::spawn(spool.clone()).map_err(StartError::Thread)?;
        let gauges: Vec<_> = (0..settings.threads.get()).map(|_| Gauge::default()).collect();
        let threads = settings.bind()?.into_iter().enumerate().map(|(index, mut socket)| {
            socket.stamp_arrivals();
            let address = socket.address();
            let udp = UdpServer::new(socket, key);
            let judge = spawn_judge(index).map_err(StartError::Thread)?;
            let worker = Worker::new(udp, key.clone(), epoch, judge, gauges[index].clone());
            TickThread::spawn(index, address, worker).map_err(StartError::Thread)
        });
        let threads: Arc<[TickThread]> = threads.collect::<Result<_, _>>()?;
        let folder = settings.spool.as_ref().filter(|_| settings.record);
        let scribes =
            (0..threads.len()).filter_map(|index| Some(Scribe::spawn(index, folder?, spool.clone())));
        let scribes = scribes.collect::<Result<_, _>>().map_err(StartError::Thread)?;
        let berths = Mutex::new(Berths::new(gauges, settings.limits()));
        let sockets = Arc::new(Sockets::new(key.clone(), threads.clone(), settings.strangers));
        let listen = |address| sockets::webtransport(sockets.clone(), address, settings);
        let webtransport = settings.webtransport.map(listen).transpose()?;
        let games = Mutex::new([games, Vec::new()]);
        let Settings { no_show_after, abandon_after, .. } = *settings;
        Ok(Self {
            games,
            recent: Mutex::default(),
            threads,
            scribes,
            berths,
            spool,
            clerk,
            no_show_after,
            abandon_after,
            sockets,
            webtransport,
            epoch,
        })
    }

    /// Offers each ending and recording to a backend until it has a receipt. It never returns.
    pub async fn courier(&self, backend: &dyn Reporting) {
        Courier::new(&self.spool, backend).run().await;
    }

    /// Offers once all that waits. What gets no receipt stays in the spool.
    pub async fn hand_over(&self, backend: &dyn Reporting) {
        Courier::new(&self.spool, backend).try_each_once().await;
    }

    /// Sends replays while they are recorded, to a backend that cannot read the spool.
    pub fn uploader<'a>(&self, depot: &'a dyn Depot) -> Uploader<'a> {
        Uploader::new(self.spool.clone(), !self.scribes.is_empty(), depot)
    }

    /// Keeps room for no new match. It still opens those that it is told to.
    pub fn drain(&self) {
        self.berths().is_draining = true;
    }

    /// Whether it has no match, keeps room for none, and has a receipt for every ending and recording.
    pub fn is_idle(&self) -> bool {
        self.berths().reservations(self.epoch.elapsed()).is_empty() && self.spool.is_empty()
    }

    /// The most matches, at what they cost now.
    pub fn capacity(&self) -> u32 {
        self.berths().capacity() as u32
    }

    /// Ends a match with no result, and tells its players why. One that has its result is left to show it to them.
    pub async fn end(&self, id: MatchId, ending: Ending) -> Result<(), HostError> {
        if !self.spool.is_pledged(id) {
            return Ok(());
        }
        self.ask_all(|reply| Command::End(id, ending.clone(), reply)).await.map(drop)
    }

    /// Takes every game with new content. Running matches keep theirs.
    pub fn add_content(&self, games: Vec<HostedGame>) {
        let [newest, previous] = &mut *self.games.lock().unwrap_or_else(PoisonError::into_inner);
        *previous = std::mem::replace(newest, games);
    }

    pub fn webtransport_port(&self) -> Option<u16> {
        self.webtransport.as_ref().map(|server| server.address().port())
    }

    /// The routes on which WebSockets reach the matches, and clients measure their delay.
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
        let written = spawn_blocking(move || scribes.iter().for_each(Scribe::stop));
        let _ = timeout(DISK_WAIT, async { tokio::join!(written, self.clerk.catch_up()) }).await;
    }

    fn game_for(&self, order: &MatchOrder) -> Result<HostedGame, HostError> {
        let games = self.games.lock().unwrap_or_else(PoisonError::into_inner);
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let fitting = games.iter().flatten().chain(&*recent).find(|game| game.fits(order));
        fitting
            .or(games.iter().flatten().find(|game| game.fills(order)))
            .cloned()
            .ok_or(HostError::UnknownGame)
    }

    fn remember(&self, game: &HostedGame) {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.retain(|other| other.packed != game.packed);
        recent.insert(0, game.clone());
        recent.truncate(RECENT_CONTENTS);
    }

    fn berths(&self) -> MutexGuard<'_, Berths> {
        self.berths.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives each thread a command, and gathers the answers.
    async fn ask_all<T>(&self, command: impl Fn(oneshot::Sender<T>) -> Command) -> Result<Vec<T>, HostError> {
        let asking = self.threads.iter().map(|thread| async {
            let (reply, answer) = oneshot::channel();
            thread.send(command(reply))?;
            timeout(ANSWER_WAIT, answer).await.ok().and_then(Result::ok).ok_or(HostError::Unavailable)
        });
        join_all(asking).await.into_iter().collect()
    }
}

impl Hosting for Host {
    fn reserve(&self, id: MatchId, lasts: Duration) -> Reply<'_, ()> {
        Box::pin(async move { self.berths().reserve(id, lasts, self.epoch.elapsed()) })
    }

    fn open(&self, order: MatchOrder) -> Reply<'_, Placement> {
        Box::pin(async move {
            let (id, seats, countdown) = (order.id, order.terms.teams.len(), order.terms.start);
            let Some(pledge) = self.clerk.pledge(id) else {
                tracing::error!(match_id = %id, "a match of this id was opened before");
                return Err(HostError::Fault);
            };
            let berth = self.berths().claim(id, self.epoch.elapsed())?;
            let (game, index, epoch) = (self.game_for(&order)?, berth.thread, self.epoch);
            // A game's `check` and `start` may be slow, or panic.
            let made = spawn_blocking(move || {
                let game = game.tuned_for(&order)?;
                let origin = berth.origin(game.tick_rate, epoch.elapsed());
                Ok(((game.make_room)(order.terms, origin), game, berth))
            });
            let (room, game, berth) = made.await.map_err(|_| HostError::Fault)??;
            self.remember(&game);
            let scribe = self.scribes.get(index).inspect(|_| self.spool.expect_recording(id));
            let recorder = scribe.map(|it| it.begin(id, &*room, game.packed.to_vec()));
            let countdown = Duration::from_secs(countdown.0.into()) / game.tick_rate;
            let patience = Patience { countdown, first: self.no_show_after, later: self.abandon_after };
            let running = RunningMatch::new(pledge, room, seats, (berth, patience), recorder);
            self.threads[index].send(Command::Open(Box::new(running)))?;
            let webtransport = self.webtransport.as_ref().map(|server| WebTransportPlace {
                address: server.address(),
                path: sockets::path(index),
                certificate_hashes: server.certificate_hashes(),
            });
            Ok(Placement { udp: self.threads[index].udp, websocket: sockets::path(index), webtransport })
        })
    }

    fn expel(&self, id: MatchId, seat: Seat) -> Reply<'_, ()> {
        Box::pin(async move { self.ask_all(|reply| Command::Expel(id, seat, reply)).await.map(drop) })
    }

    fn stop(&self, id: MatchId) -> Reply<'_, ()> {
        Box::pin(self.end(id, Ending::Stopped))
    }

    fn matches(&self) -> Reply<'_, Vec<MatchId>> {
        Box::pin(async move {
            // A match is pledged before its reservation goes, so in this order it is in at least one list.
            let mut matches = self.berths().reservations(self.epoch.elapsed());
            matches.extend(self.spool.matches());
            matches.sort_unstable();
            matches.dedup();
            Ok(matches)
        })
    }

    fn measure(&self) -> Reply<'_, Vec<Metric>> {
        Box::pin(async move {
            let mut tallies = self.ask_all(Command::Measure).await?;
            tallies.push(self.sockets.tally());
            let replay_failures = self.scribes.iter().map(Scribe::failures).sum();
            tallies.push(Tally {
                replay_failures,
                matches_refused: self.berths().refusals,
                ..Tally::default()
            });
            Ok(measure::metrics(&tallies))
        })
    }

    fn load(&self) -> Reply<'_, Load> {
        Box::pin(async move {
            let tallies = self.ask_all(Command::Measure).await?;
            let busy = self.berths().readings().iter().map(|reading| reading.busy).fold(0.0, f64::max);
            let sum = |count: fn(&Tally) -> u64| tallies.iter().map(count).sum::<u64>() as u32;
            let (matches, players, capacity) = (sum(|it| it.matches), sum(|it| it.players), self.capacity());
            Ok(Load {
                capacity,
                matches,
                players,
                is_draining: self.berths().is_draining,
                busy: busy.min(1.0),
            })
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
