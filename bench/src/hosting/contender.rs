//! A server with its kind of clients.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use matchlock_bench::process::{Process, own_command, pin};

use super::load::{FIGHT_BEGINS, Load};
use super::peer::Peer;
use super::{Result, SEATS, host};

#[derive(Clone, Copy)]
pub enum Contender {
    Floor,
    Matchlock(Load),
    Peer(Peer),
}

impl Contender {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Matchlock(load) if !load.records => "Matchlock, not recording",
            Self::Matchlock(_) => "Matchlock",
            Self::Peer(peer) => peer.name,
        }
    }

    pub fn seats(&self) -> usize {
        match self {
            Self::Matchlock(load) => load.play.seats(),
            _ => SEATS,
        }
    }

    /// From when the last client has joined until the work is steady.
    pub fn warm_up(&self) -> Duration {
        match self {
            Self::Floor => Duration::from_secs(1),
            Self::Matchlock(load) if load.play.is_mechs() => host::COUNTDOWN + FIGHT_BEGINS,
            Self::Matchlock(_) => host::COUNTDOWN + Duration::from_secs(2),
            // Node compiles as it runs.
            Self::Peer(_) => Duration::from_secs(5),
        }
    }

    pub fn start_server(&self, matches: usize, core: usize, scratch: &Path) -> Result<(Process, SocketAddr)> {
        pin(core)?;
        let mut server = match self {
            Self::Floor => Process::spawn(&mut own_command(&format!("floor-server {matches}"))?)?,
            Self::Matchlock(load) => host::start(load, core, scratch)?,
            Self::Peer(peer) => Process::spawn(&mut peer.command("server", matches))?,
        };
        let line = server.read_line().map_err(|_| format!("{}: the server did not start", self.name()))?;
        Ok((server, line.replace("ready http://", "").parse()?))
    }

    /// This thread stays on their core.
    pub fn start_clients(&self, matches: usize, server: SocketAddr, core: usize) -> Result<Process> {
        pin(core)?;
        match self {
            Self::Floor => Process::spawn(&mut own_command(&format!("floor-clients {matches} {server}"))?),
            Self::Matchlock(load) => {
                let load = serde_json::to_string(load)?;
                Process::spawn(own_command(&format!("clients {matches} {server}"))?.arg(load))
            }
            Self::Peer(peer) => Process::spawn(peer.command("clients", matches).arg(server.to_string())),
        }
    }
}
