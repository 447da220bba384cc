//! `serve` as it ships, on one core, with this thread on the other.

use matchlock_api::accounts::SignInByDevice;
use matchlock_bench::Result;
use matchlock_bench::process::{Cores, Process, pin};
use matchlock_session::{Caller, Server};
use tempfile::TempDir;

use super::CONTENT;

pub const DATABASE: &str = "matchlock.db";

pub struct Serving {
    pub process: Process,
    pub caller: Caller,
    pub data: TempDir,
}

impl Serving {
    pub fn start(cores: Cores, connections: usize) -> Result<Self> {
        let data = TempDir::new()?;
        let variables = [
            ("MATCHLOCK_CONTENT", CONTENT),
            ("MATCHLOCK_DATA", data.path().to_str().ok_or("the temporary folder's path is not UTF-8")?),
        ];
        let mut process = Process::start(cores.server, "serve --listen 127.0.0.1:0", &variables)?;
        pin(cores.clients)?;
        let server = Server::parse(&process.read_line()?.replace("ready ", ""))?;
        Ok(Self { process, caller: Caller::new(server.with_connections(connections)), data })
    }
}

/// The server keeps a hash of the id, so numbers that follow each other land far apart.
pub fn device(number: usize) -> SignInByDevice {
    SignInByDevice { device_id: format!("{number:032x}"), ..SignInByDevice::default() }
}
