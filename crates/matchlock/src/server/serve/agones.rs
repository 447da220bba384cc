//! A host as an Agones GameServer. The matchmaker places the matches, so the host allocates itself.
//!
//! Each look compares the GameServer with the host, and asks for the difference. So a sidecar that restarts, or loses
//! a request, needs no step of its own.

mod placing;
mod sidecar;

use std::convert::Infallible;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use self::sidecar::{Counter, GameServer, Sidecar, State};
use super::host::Handle;
use super::options::Settings;
use crate::server::failure::{Failure, Result};

const ROOMS: &str = "rooms";

/// A Fleet's `allocationOverflow` sets it. Its value is the seconds for which the host goes on taking matches, while
/// the autoscaler brings up others.
const NOTICE_LABEL: &str = "matchlock-drain-after";

const LONGEST_NOTICE: Duration = Duration::from_hours(1);

const LOOK_PAUSE: Duration = Duration::from_millis(250);

/// Each change of a counter is a write to Kubernetes.
const COUNTER_PAUSE: Duration = Duration::from_secs(2);

const START_WAIT: Duration = Duration::from_secs(120);

const SHUTDOWN_WAIT: Duration = Duration::from_secs(10);

pub struct Agones {
    sidecar: Sidecar,
    /// The state last asked for, which the GameServer may not show yet.
    asked: State,
    counter_due: Instant,
    drain_due: Option<Instant>,
    /// The last fault that was logged.
    fault: Option<String>,
}

impl Agones {
    /// Waits for the sidecar, and takes the host's name, address and ports from it.
    pub async fn join(settings: &mut Settings) -> Result<Self> {
        let sidecar = Sidecar::from_environment().map_err(Failure::WrongCall)?;
        let began = Instant::now();
        let mut agones =
            Self { sidecar, asked: State::Other, counter_due: began, drain_due: None, fault: None };
        let server = loop {
            match agones.placed_server().await {
                Ok(server) => break server,
                Err(fault) if began.elapsed() > START_WAIT => {
                    return Err(Failure::refused(format!("gave up waiting for Agones: {fault}")));
                }
                Err(fault) => agones.note(Some(fault)),
            }
            sleep(LOOK_PAUSE).await;
        };
        placing::apply(&server, settings).map_err(Failure::Refused)?;
        if !server.status.counters.contains_key(ROOMS) {
            tracing::warn!("the GameServer has no counter named `{ROOMS}`, so no autoscaler sees its load");
        }
        Ok(agones)
    }

    pub async fn attend(&mut self, host: &Handle) -> Infallible {
        loop {
            let outcome = self.look(host).await;
            self.note(outcome.err());
            if self.drain_due.is_some_and(|due| due <= Instant::now()) && !host.is_draining() {
                tracing::info!("Agones has no more use for this host");
                host.drain();
            }
            sleep(LOOK_PAUSE).await;
        }
    }

    /// Agones then deletes the pod, so everything must have been handed over.
    pub async fn leave(&mut self) {
        let asking = async {
            while let Err(fault) = self.sidecar.post("/shutdown").await {
                self.note(Some(fault));
                sleep(LOOK_PAUSE).await;
            }
        };
        let _ = timeout(SHUTDOWN_WAIT, asking).await;
    }

    async fn placed_server(&self) -> std::result::Result<GameServer, String> {
        let server = self.sidecar.game_server().await?;
        if server.status.address.is_empty() {
            return Err("the GameServer has no address yet".to_owned());
        }
        Ok(server)
    }

    async fn look(&mut self, host: &Handle) -> std::result::Result<(), String> {
        if host.is_healthy().await {
            self.sidecar.post("/health").await?;
        }
        let server = self.sidecar.game_server().await?;
        if let Some(notice) = notice(&server) {
            let due = Instant::now() + notice;
            self.drain_due = Some(self.drain_due.map_or(due, |earlier| earlier.min(due)));
        }
        let (matches, is_leaving) = (host.matches().await, self.drain_due.is_some() || host.is_draining());

        // Agones may still delete it just as a match arrives. The host then drains, as at any SIGTERM.
        let wanted = match matches {
            1.. => Some((State::Allocated, "/allocate")),
            0 => (host.is_registered() && !is_leaving).then_some((State::Ready, "/ready")),
        };
        if let Some((state, path)) = wanted
            && server.status.state != State::Shutdown
            && (state != server.status.state || state != self.asked)
        {
            self.asked = state;
            self.sidecar.post(path).await?;
        }

        // With no room to spare, a host that is leaving makes the autoscaler replace it.
        let capacity = if is_leaving { matches } else { host.capacity().max(matches) };
        let rooms = Counter { count: matches.into(), capacity: capacity.into() };
        if let Some(&shown) = server.status.counters.get(ROOMS)
            && shown != rooms
            && self.counter_due <= Instant::now()
        {
            self.counter_due = Instant::now() + COUNTER_PAUSE;
            self.sidecar.set_counter(ROOMS, shown, rooms).await?;
        }
        Ok(())
    }

    fn note(&mut self, fault: Option<String>) {
        match &fault {
            _ if fault == self.fault => {}
            Some(cause) => tracing::warn!("waiting for Agones' sidecar: {cause}"),
            None => tracing::info!("Agones' sidecar answers"),
        }
        self.fault = fault;
    }
}

/// How long until the host is to drain, if Agones wants it gone.
fn notice(server: &GameServer) -> Option<Duration> {
    if server.status.state == State::Shutdown || server.object_meta.deletion_timestamp != 0 {
        return Some(Duration::ZERO);
    }
    let seconds = server.object_meta.labels.get(NOTICE_LABEL)?.parse().unwrap_or(0);
    Some(Duration::from_secs(seconds).min(LONGEST_NOTICE))
}
