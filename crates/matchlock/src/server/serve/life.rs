//! A process from its start to its end. It drains its host first, since the host's players and results need the rest.

use std::future::pending;
use std::time::Duration;

use matchlock_backend::{Backend, Listing, Logic, NodeRole, Router};
use matchlock_core::Compatibility;
use tokio::sync::{Notify, mpsc};
use tokio::time::timeout;

use super::agones::Agones;
use super::edition::Edition;
use super::host::Hosted;
use super::options::Settings;
use super::sockets::{listen, reachable};
use super::{backend, data, secrets};
use crate::server::Assets;
use crate::server::failure::Result;
use crate::server::process::{self, Signals, Stop};

/// For giving up its leases. Those that it keeps pass on a few seconds later.
const LEAVING_TIME: Duration = Duration::from_secs(2);

/// What is built into the binary.
pub struct Program<'a> {
    pub assets: &'a Assets,
    pub logic: &'a Logic,
    /// By game.
    pub versions: Vec<(String, Compatibility)>,
}

struct Life<'a> {
    settings: &'a Settings,
    program: &'a Program<'a>,
    origin: String,
    host: Option<Hosted<'a>>,
    backend: Option<Backend>,
    /// The games that a host with no backend beside it must upload.
    listings: &'a [Listing],
    ending: Notify,
    stopping: Notify,
}

pub async fn live(
    settings: &Settings,
    program: &Program<'_>,
    ((mut listings, games), editions): (Edition, mpsc::Receiver<Edition>),
    agones: Option<&mut Agones>,
) -> Result {
    let (part, listener) = (&settings.part, listen(settings.listen)?);
    let (address, certificate) = (listener.local_addr()?, settings.certificate.clone());
    let origin = format!("{}://{}", if certificate.is_some() { "https" } else { "http" }, reachable(address));
    let keeps_files = part.has(NodeRole::Host) || part.bus.is_none();
    let _claim = keeps_files.then(|| data::claim(&settings.storage.data)).transpose()?;
    let host = part.has(NodeRole::Host).then(|| Hosted::start(settings, address, games)).transpose()?;
    let (backend, accepting) = match &host {
        Some(host) if part.is_only_host() => {
            (None, tokio::spawn(matchlock_backend::serve(listener, host.router_alone()?, certificate)))
        }
        host => {
            let backend =
                backend::open(settings, program, host.as_ref(), std::mem::take(&mut listings)).await?;
            let others = host.as_ref().map_or_else(Router::new, Hosted::router);
            let accepting = tokio::spawn(backend.serve(listener, others, certificate));
            (Some(backend), accepting)
        }
    };
    let (ending, stopping) = (Notify::new(), Notify::new());
    let life = Life { settings, program, origin, host, backend, listings: &listings, ending, stopping };
    let signals = Signals::new()?;
    let ended = tokio::select! {
        ended = life.work() => ended,
        _ = async { tokio::join!(life.heed(signals), life.take_in(editions), life.keep_up(agones)) } => Ok(()),
    };
    accepting.abort();
    if let Some(backend) = &life.backend {
        let _ = timeout(LEAVING_TIME, backend.leave()).await;
    }
    ended
}

impl Life<'_> {
    /// Returns once it has drained, or is stopped.
    async fn work(&self) -> Result {
        match (&self.host, &self.backend) {
            (Some(host), Some(backend)) if self.settings.part.bus.is_none() => {
                self.announce()?;
                host.run_inside(backend).await;
            }
            (Some(host), _) => {
                let urls = self.settings.part.backend.as_deref().unwrap_or(&self.origin);
                let builds = (self.listings, self.program.assets.pages);
                if let Some(heartbeats) = host.register(urls, self.program.versions.clone(), builds).await? {
                    self.announce()?;
                    host.run_remote(heartbeats).await;
                }
            }
            (None, _) => {
                self.announce()?;
                self.ending.notified().await;
            }
        }
        if let Some(backend) = &self.backend {
            tokio::select! {
                () = backend.drain() => {}
                () = self.stopping.notified() => {}
            }
        }
        Ok(())
    }

    fn announce(&self) -> Result {
        if self.settings.part.has(NodeRole::Api) {
            tracing::info!("{}", secrets::how_to_sign_in(&self.origin, &self.settings.storage.data));
        }
        process::print(format!("ready {}", self.origin))
    }

    async fn heed(&self, mut signals: Signals) {
        if signals.next().await == Stop::Drain {
            tracing::info!("draining: another signal stops the process at once");
            self.host.iter().for_each(|host| host.handle.drain());
            self.ending.notify_one();
            signals.next().await;
        }
        self.host.iter().for_each(|host| host.handle.stop());
        self.ending.notify_one();
        self.stopping.notify_one();
    }

    async fn take_in(&self, mut editions: mpsc::Receiver<Edition>) {
        while let Some((listings, games)) = editions.recv().await {
            if let Some(hosted) = &self.host {
                hosted.host.add_content(games);
            }
            if let Some(backend) = &self.backend {
                backend.offer(listings);
            }
            tracing::info!("took in the saved files: the next match has any new content");
        }
    }

    /// It never returns.
    async fn keep_up(&self, agones: Option<&mut Agones>) {
        match (&self.backend, &self.host, agones) {
            (Some(backend), ..) => backend.run().await,
            (_, Some(host), Some(agones)) => match agones.attend(&host.handle).await {},
            _ => pending().await,
        }
    }
}
