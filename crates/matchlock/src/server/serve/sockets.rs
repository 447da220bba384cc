//! The ports that a server listens on, and what it says when it cannot.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use matchlock_host::StartError;
use tokio::net::{TcpListener, TcpSocket};

use super::data;
use super::options::Settings;
use crate::server::failure::{Failure, Result};
use crate::server::values::Offer;

/// Connections that may wait to be accepted, as when a whole server's players return at once.
const BACKLOG: u32 = 4096;

/// A firewall needs to know the UDP ports, so they start at the HTTP port's number. On loopback any will do, and
/// two servers can be neighbours.
pub fn host_settings(settings: &Settings) -> Result<matchlock_host::Settings> {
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
    let udp_ports = settings.udp_ports.clone();
    Ok(matchlock_host::Settings {
        udp,
        udp_ports,
        webtransport,
        threads,
        spool,
        record,
        ..Default::default()
    })
}

pub fn listen(address: SocketAddr) -> Result<TcpListener> {
    bind(address).map_err(|cause| cannot_listen("TCP", address, &cause, "--listen"))
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Unix it allows a quick restart. On Windows it would allow a second server on the same port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub fn cannot_start(error: StartError) -> Failure {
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
pub fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    address
}
