//! Matchlock as it ships: `serve` and `bots`, measured through `/metrics`.

use std::io::{self, Write};
use std::net::TcpStream;

use super::process::Process;
use super::run::{Contender, Counts};
use super::{Result, SEATS};

const ADMIN_TOKEN: &str = "arena-12";

pub struct Host {
    server: Process,
    address: String,
}

impl Contender for Host {
    const NAME: &str = "Matchlock";

    fn start(_: usize, core: usize) -> Result<Self> {
        let call = "serve --listen 127.0.0.1:0 --threads 1 --countdown 2 --time-limit 3600";
        let mut server = Process::start(core, call, &[("MATCHLOCK_ADMIN_TOKEN", ADMIN_TOKEN)])?;
        Ok(Self { address: server.read_line()?.replace("ready http://", ""), server })
    }

    fn start_clients(&self, matches: usize, core: usize) -> Result<Process> {
        Process::start(core, &format!("bots --server {} --players {}", self.address, matches * SEATS), &[])
    }

    fn process(&self) -> &Process {
        &self.server
    }

    fn counts(&mut self) -> Result<Counts> {
        let mut stream = TcpStream::connect(&self.address)?;
        write!(stream, "GET /metrics HTTP/1.0\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\n\r\n")?;
        let text = io::read_to_string(stream)?;
        let metric = |name: &str| {
            let prefix = format!("matchlock_{name} ");
            let value = text.lines().find_map(|line| line.strip_prefix(&prefix)?.parse::<f64>().ok());
            value.ok_or_else(|| format!("the server did not report {name}"))
        };
        Ok(Counts {
            clients: metric("players")?,
            match_ticks: metric("ticks_total")?,
            inputs: metric("packets_received_total")?,
            states: metric("snapshots_sent_total")?,
            bytes_sent: metric("udp_bytes_sent_total")?,
            deltas: metric("deltas_total")?,
            baseline_ticks: metric("baseline_ticks_total")?,
        })
    }
}
