//! `serve`: the backend and a host in one process.

mod admin;
mod config;
mod options;
mod watch;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use matchlock_backend::{Backend, Listing};
use matchlock_host::{Host, HostedGame, StartError};
use matchlock_protocol::ticket::TicketKey;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::mpsc;

pub use self::options::Options;
use self::options::Settings;
use self::watch::Watch;
use super::failure::{Failure, Result};
use super::games::{Games, Prepared};
use super::values::Offer;
use super::{Assets, check, process};

/// Connections that may wait to be accepted, as when a whole server's players return at once.
const BACKLOG: u32 = 4096;

/// Every game with one version of its content, for the backend and for the host.
type Edition = (Vec<Listing>, Vec<HostedGame>);

pub fn run(options: Options, games: &Games, assets: &Assets) -> Result {
    let settings = options.settle()?;
    let watch = settings.content.as_deref().map(Watch::new);
    let first = prepare(games, &settings)?;
    // A program that has set up its own logging keeps it.
    let _ = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).try_init();
    let runtime = process::runtime(settings.threads.get())?;
    let (settings, (publish, editions)) = (&settings, mpsc::channel(1));
    let served = std::thread::scope(|scope| {
        let (_stop_watching, stop) = std::sync::mpsc::channel();
        if let Some(watch) = watch {
            scope.spawn(move || watch.run(&stop, || reload(games, settings, &publish)));
        }
        runtime.block_on(serve(settings, assets, first, editions))
    });
    // A thread that is stuck in a game's code must not keep the process.
    runtime.shutdown_background();
    served
}

fn reload(games: &Games, settings: &Settings, publish: &mpsc::Sender<Edition>) {
    // A game's own check may panic on what it did not foresee.
    let prepared = catch_unwind(AssertUnwindSafe(|| prepare(games, settings)));
    match prepared.unwrap_or_else(|_| Err(Failure::refused("the game panicked while it checked its content")))
    {
        // It fails only once the server has stopped.
        Ok(edition) => drop(publish.blocking_send(edition)),
        Err(Failure::Refused(faults) | Failure::WrongCall(faults)) => {
            faults.lines().for_each(|fault| tracing::error!("{fault}"));
            tracing::warn!("matches keep the last good content");
        }
    }
}

fn prepare(games: &Games, settings: &Settings) -> Result<Edition> {
    let folders = settings.content.as_deref().map(|folder| games.content_in(folder)).transpose()?;
    let prepared = games.iter().map(|game| {
        let folder = folders.iter().flatten().find(|(owner, _)| owner.name() == game.name());
        let Prepared { schema, mut modes, packed, hosted } = game.prepare(folder.map(|(_, path)| &**path))?;
        for mode in &mut modes {
            mode.time_limit = settings.time_limit.unwrap_or(mode.time_limit);
        }
        check::modes(&modes, &schema, settings.countdown)?;
        Ok((Listing::new(game.name(), &schema, modes, packed, game.bundle()), hosted))
    });
    prepared.collect()
}

async fn serve(
    settings: &Settings,
    assets: &Assets,
    (games, hosted): Edition,
    mut editions: mpsc::Receiver<Edition>,
) -> Result {
    let stop = process::stop_signal()?;
    let listener =
        listen(settings.listen).map_err(|cause| cannot_listen("TCP", settings.listen, &cause, "--listen"))?;
    let address = listener.local_addr()?;
    let key = TicketKey::new(admin::secret()?);
    let (report_ending, mut endings) = mpsc::unbounded_channel();
    let host = Host::start(&host_settings(settings)?, hosted, &key, &report_ending);
    let host = Arc::new(host.map_err(cannot_start)?);
    let services = matchlock_backend::Settings {
        pages: assets.pages,
        games,
        countdown: settings.countdown,
        key,
        admin_token: admin::token(&settings.data)?,
        front: settings.front.clone(),
        webtransport_port: host.webtransport_port(),
        replays: settings.replays(),
        spectator_delay: settings.spectator_delay,
    };
    let backend = Backend::new(services, host.clone());

    if settings.record {
        std::fs::create_dir_all(settings.replays()).map_err(|cause| {
            let advice = "choose another with --data, or add --record off";
            Failure::refused(format!(
                "cannot make the folder {}: {cause}; {advice}",
                settings.replays().display()
            ))
        })?;
    }

    let (routes, certificate) = (backend.router(host.router()), settings.certificate.clone());
    let scheme = if certificate.is_some() { "https" } else { "http" };
    let accepting = tokio::spawn(matchlock_backend::serve(listener, routes, certificate));
    process::print(format!("ready {scheme}://{}", reachable(address)))?;
    let mut stop = std::pin::pin!(stop);
    loop {
        tokio::select! {
            Some(ended) = endings.recv() => backend.match_ended(ended).await,
            Some((games, hosted)) = editions.recv() => {
                host.add_content(hosted);
                backend.offer(games);
                tracing::info!("the next match has the new content");
            }
            () = &mut stop => break,
        }
    }

    accepting.abort();
    host.shut_down().await;
    while let Ok(ended) = endings.try_recv() {
        backend.match_ended(ended).await;
    }
    Ok(())
}

/// A firewall needs to know the UDP ports, so they start at the HTTP port's number. On loopback any will do, and
/// two servers can be neighbours.
fn host_settings(settings: &Settings) -> Result<matchlock_host::Settings> {
    let Settings { listen, threads, .. } = *settings;
    let beside_http = SocketAddr::new(listen.ip(), if listen.ip().is_loopback() { 0 } else { listen.port() });
    let udp = settings.listen_udp.unwrap_or(beside_http);
    if udp.ip().is_loopback()
        && settings.front.public_host.as_ref().is_some_and(|it| !it.address.is_loopback())
    {
        let cause =
            "players cannot reach UDP ports on loopback at --public-host: add --listen-udp 0.0.0.0:8080";
        return Err(Failure::WrongCall(cause.to_owned()));
    }
    let port = match settings.webtransport {
        Offer::Off => None,
        Offer::OnPort(port) => Some(port),
        Offer::On if udp.port() == 0 => Some(0),
        Offer::On => {
            let too_high = StartError::Ports { first: udp.port(), threads: threads.get() };
            Some(udp.port().checked_add(threads.get() as u16).ok_or(too_high)?)
        }
    };
    let webtransport = port.map(|port| SocketAddr::new(udp.ip(), port));
    let replays = settings.record.then(|| settings.replays());
    Ok(matchlock_host::Settings { udp, webtransport, threads, replays, ..Default::default() })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Unix it allows a quick restart. On Windows it would allow a second server on the same port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

fn cannot_start(error: StartError) -> Failure {
    match error {
        StartError::Bind { address, cause } => cannot_listen("UDP", address, &cause, "--listen-udp"),
        StartError::BindWebTransport { address, cause } => {
            cannot_listen("UDP", address, &cause, "--webtransport")
        }
        other => other.into(),
    }
}

fn cannot_listen(protocol: &str, address: SocketAddr, cause: &io::Error, flag: &str) -> Failure {
    let cause = match cause.kind() {
        ErrorKind::AddrInUse => format!("{protocol} port {} is already in use", address.port()),
        ErrorKind::AddrNotAvailable => format!("this machine does not have the address {}", address.ip()),
        _ => cause.to_string(),
    };
    Failure::refused(format!("cannot listen on {address}: {cause}; choose another with {flag}"))
}

/// A browser cannot open "every address".
fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    address
}
