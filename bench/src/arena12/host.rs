//! Matchlock as it ships: `serve`, measured through `/metrics`.

use std::io::{self, Write};
use std::net::{SocketAddr, TcpStream};

use matchlock_bench::process::Process;
use tempfile::TempDir;

use super::Result;
use super::run::{Contender, Counts};

const ADMIN_TOKEN: &str = "arena-12";

pub struct Host<const RECORDS: bool> {
    server: Process,
    _data: TempDir,
    pub address: SocketAddr,
}

impl<const RECORDS: bool> Contender for Host<RECORDS> {
    const NAME: &str = "Matchlock";

    fn start(_: usize, core: usize) -> Result<Self> {
        let call = "serve --listen 127.0.0.1:0 --threads 1 --countdown 2 --time-limit 3600";
        let data = TempDir::new()?;
        let variables = [
            ("MATCHLOCK_ADMIN_TOKEN", ADMIN_TOKEN),
            ("MATCHLOCK_DATA", data.path().to_str().ok_or("the temporary folder's path is not UTF-8")?),
            ("MATCHLOCK_RECORD", if RECORDS { "on" } else { "off" }),
        ];
        let mut server = Process::start(core, call, &variables)?;
        Ok(Self { address: server.read_line()?.replace("ready http://", "").parse()?, server, _data: data })
    }

    fn start_clients(&self, matches: usize, core: usize) -> Result<Process> {
        Process::start(core, &format!("clients {matches} {}", self.address), &[])
    }

    fn process(&self) -> &Process {
        &self.server
    }

    fn counts(&mut self) -> Result<Counts> {
        let text = metrics(self.address)?;
        let metric = |name: &str| {
            let prefix = format!("matchlock_{name} ");
            let value = text.lines().find_map(|line| line.strip_prefix(&prefix)?.parse::<f64>().ok());
            value.ok_or_else(|| format!("the server did not report {name}"))
        };
        if metric("replay_failures_total")? + metric("replay_ticks_lost_total")? > 0.0 {
            return Err("a part of a replay was not written".into());
        }
        Ok(Counts {
            clients: metric("players")?,
            match_ticks: metric("ticks_total")?,
            inputs: metric("packets_received_total")?,
            states: metric("snapshots_sent_total")?,
            bytes_sent: metric("udp_bytes_sent_total")?,
            late_ticks: metric("ticks_late_total")?,
            deltas: metric("deltas_total")?,
            baseline_ticks: metric("baseline_ticks_total")?,
        })
    }
}

fn metrics(server: SocketAddr) -> Result<String> {
    let mut stream = TcpStream::connect(server)?;
    stream.write_all(
        format!("GET /metrics HTTP/1.0\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\n\r\n").as_bytes(),
    )?;
    Ok(io::read_to_string(stream)?)
}
