//! `serve`: the backend and a host in one process.

mod config;
pub mod data;
mod edition;
mod options;
mod secrets;
mod view;
mod watch;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use matchlock_api::boot::Region;
use matchlock_backend::{Backend, Clock, HostEntry, Listing, Logic};
use matchlock_host::{Host, StartError};
use matchlock_protocol::ticket::TicketKey;
use matchlock_store::Blobs;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::mpsc;

use self::edition::{Edition, prepare, reload};
pub use self::options::Options;
use self::options::Settings;
use self::watch::Watch;
use super::failure::{Failure, Result};
use super::games::Games;
use super::values::{LogFormat, Offer};
use super::{Assets, process};

/// Connections that may wait to be accepted, as when a whole server's players return at once.
const BACKLOG: u32 = 4096;

/// For the last results and replays, at a shutdown. What is left stays in the spool.
const HAND_OVER_TIME: Duration = Duration::from_secs(10);

pub fn run(options: Options, games: &Games, assets: &Assets, logic: &Logic) -> Result {
    let settings = options.settle()?;
    let watch = Watch::new(settings.content.iter().chain(&settings.view), &settings.storage.data);
    let first = prepare(games, &settings)?;
    let mut offered: Vec<_> = first.0.iter().map(Listing::name).collect();
    let faults = logic.faults(&offered);
    if !faults.is_empty() {
        return Err(Failure::Refused(faults.join("\n")));
    }
    start_log(settings.log_format);
    let runtime = process::runtime(settings.threads.get())?;
    let (settings, (publish, editions)) = (&settings, mpsc::channel(1));
    let versions =
        games.iter().map(|game| Ok((game.name().to_owned(), game.schema()?.compatibility.version)));
    let versions = versions.collect::<Result<_>>()?;
    let served = std::thread::scope(|scope| {
        let (_stop_watching, stop) = std::sync::mpsc::channel();
        if let Some(watch) = watch {
            scope.spawn(move || watch.run(&stop, || reload(games, settings, &mut offered, &publish)));
        }
        runtime.block_on(serve(settings, (assets, logic), versions, first, editions))
    });
    // A thread that is stuck in a game's code must not keep the process.
    runtime.shutdown_background();
    served
}

/// A program that has set up its own logging keeps it.
fn start_log(format: LogFormat) {
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false);
    let _ = match format {
        LogFormat::Text => log.try_init(),
        LogFormat::Json => log.json().flatten_event(true).try_init(),
    };
}

async fn serve(
    settings: &Settings,
    built_in: (&Assets, &Logic),
    versions: Vec<(String, u32)>,
    (games, hosted): Edition,
    mut editions: mpsc::Receiver<Edition>,
) -> Result {
    let stop = process::stop_signal()?;
    let listener =
        listen(settings.listen).map_err(|cause| cannot_listen("TCP", settings.listen, &cause, "--listen"))?;
    let address = listener.local_addr()?;
    let (_claim, key) = (data::claim(&settings.storage.data)?, secrets::ticket_key(&settings.storage.data)?);
    let host = Arc::new(Host::start(&host_settings(settings)?, hosted, &key).map_err(cannot_start)?);
    let backend = open_backend(settings, built_in, (&host, versions), key, games).await?;

    let (routes, certificate) = (backend.router(host.router()), settings.certificate.clone());
    let scheme = if certificate.is_some() { "https" } else { "http" };
    let accepting = tokio::spawn(matchlock_backend::serve(listener, routes, certificate));
    let origin = format!("{scheme}://{}", reachable(address));
    tracing::info!("{}", secrets::how_to_sign_in(&origin, &settings.storage.data));
    process::print(format!("ready {origin}"))?;
    let publishing = async {
        while let Some((games, hosted)) = editions.recv().await {
            host.add_content(hosted);
            backend.offer(games);
            tracing::info!("took in the saved files: the next match has any new content");
        }
    };
    tokio::select! {
        _ = async { tokio::join!(backend.run(), host.courier(&backend), publishing) } => {}
        () = stop => {}
    }

    accepting.abort();
    host.shut_down().await;
    let _ = tokio::time::timeout(HAND_OVER_TIME, host.hand_over(&backend)).await;
    Ok(())
}

async fn open_backend(
    settings: &Settings,
    (assets, logic): (&Assets, &Logic),
    (host, versions): (&Arc<Host>, Vec<(String, u32)>),
    key: TicketKey,
    games: Vec<Listing>,
) -> Result<Backend> {
    let region = Region { name: settings.region.clone(), ping: "/healthz".to_owned() };
    let (admin_token, host_token) = secrets::tokens(&settings.storage.data)?;
    let services = matchlock_backend::Settings {
        pages: assets.pages,
        hosts: vec![HostEntry { id: "local".to_owned(), region, games: versions, hosting: host.clone() }],
        countdown: settings.countdown,
        key,
        admin_token,
        host_token,
        front: settings.front.clone(),
        limited: settings.limited,
        webtransport_port: host.webtransport_port(),
        mirrors: settings.mirrors.clone(),
        database: settings.storage.database.clone(),
        blobs: Blobs::new(settings.storage.blobs.clone()),
        spool: settings.storage.data.join(data::SPOOL),
        spectator_delay: settings.spectator_delay,
        retention: settings.retention,
        chat_retention: settings.chat_retention,
        event_retention: settings.event_retention,
        needs_invitation: settings.needs_invitation,
        mailer: settings.mailer.clone(),
        logic: logic.clone(),
        clock: Clock::default(),
    };
    Backend::open(services, games)
        .await
        .map_err(|cause| Failure::refused(format!("{}: {cause}", settings.storage.database)))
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
    let (spool, record) = (Some(settings.storage.data.join(data::SPOOL)), settings.record);
    Ok(matchlock_host::Settings { udp, webtransport, threads, spool, record, ..Default::default() })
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
