//! A contender's two processes, from their start until this is dropped.

use std::net::SocketAddr;
use std::thread::sleep;
use std::time::{Duration, Instant};

use matchlock_bench::metrics::Metrics;
use matchlock_bench::process::{Cores, Process};
use tempfile::TempDir;

use super::contender::Contender;
use super::window::{ClientTotals, Reading, ServerTotals, Window};
use super::{Result, host};

/// How long to wait for the next client to join.
const PATIENCE: Duration = Duration::from_secs(20);

const LOOK_INTERVAL: Duration = Duration::from_millis(200);

pub struct Run {
    contender: Contender,
    clients: Process,
    pub server: Process,
    pub address: SocketAddr,
    /// How many its clients have asked for.
    pub matches: usize,
    idle_memory: f64,
    _scratch: TempDir,
}

impl Run {
    pub fn start(contender: Contender, matches: usize, cores: Cores) -> Result<Self> {
        let scratch = TempDir::new()?;
        let (server, address) = contender.start_server(matches, cores.server, scratch.path())?;
        let idle_memory = server.anonymous_bytes()?;
        let clients = contender.start_clients(matches, address, cores.clients)?;
        Ok(Self { contender, clients, server, address, matches, idle_memory, _scratch: scratch })
    }

    /// Once all its clients are in, and the work is steady.
    pub fn warm(contender: Contender, matches: usize, cores: Cores) -> Result<Self> {
        let mut run = Self::start(contender, matches, cores)?;
        run.await_clients()?;
        sleep(contender.warm_up());
        Ok(run)
    }

    /// Only Matchlock's clients can do this.
    pub fn add_matches(&mut self, count: usize) -> Result {
        self.matches += count;
        self.clients.write_line(&count.to_string())
    }

    pub fn await_clients(&mut self) -> Result {
        if self.do_all_join()? {
            return Ok(());
        }
        let (joined, wanted) = (self.read()?.server.clients, self.matches * self.contender.seats());
        Err(format!("{}: {joined} of {wanted} clients joined", self.contender.name()).into())
    }

    /// Waits until they have, or until no more come.
    pub fn do_all_join(&mut self) -> Result<bool> {
        let wanted = (self.matches * self.contender.seats()) as f64;
        let (mut most, mut last_arrival) = (0.0, Instant::now());
        while most < wanted && last_arrival.elapsed() < PATIENCE {
            sleep(LOOK_INTERVAL);
            let joined = self.read()?.server.clients;
            if joined > most {
                (most, last_arrival) = (joined, Instant::now());
            }
        }
        Ok(most >= wanted)
    }

    pub fn watch(&mut self, time: Duration) -> Result<Window> {
        self.watch_during(|| {
            sleep(time);
            Ok(())
        })
    }

    pub fn watch_during(&mut self, action: impl FnOnce() -> Result) -> Result<Window> {
        let before = self.read()?;
        action()?;
        self.since(before)
    }

    pub fn since(&mut self, before: Reading) -> Result<Window> {
        Ok(Window { contender: self.contender, matches: self.matches as f64, before, after: self.read()? })
    }

    pub fn read(&mut self) -> Result<Reading> {
        let (metrics, [clients, match_ticks, inputs, states]) = self.ask_server()?;
        let (at, cpu) = (Instant::now(), self.server.cpu_time()?);
        let server = ServerTotals { at, cpu, clients, match_ticks, inputs, states };

        let [states, bytes, damage, ticks_played] = match numbers(&self.clients.ask()?)?[..] {
            [states, bytes] => [states, bytes, 0.0, 0.0],
            ref all => all.try_into()?,
        };
        let (at, cpu) = (Instant::now(), self.clients.cpu_time()?);
        let clients = ClientTotals { at, cpu, states, bytes, damage, ticks_played };
        Ok(Reading { server, clients, metrics, memory: self.server.anonymous_bytes()? - self.idle_memory })
    }

    fn ask_server(&mut self) -> Result<(Metrics, [f64; 4])> {
        if !matches!(self.contender, Contender::Matchlock(_)) {
            return Ok((Metrics::default(), numbers(&self.server.ask()?)?[..].try_into()?));
        }
        let metrics = host::metrics(self.address)?;
        let names = ["players", "ticks_total", "packets_received_total", "snapshots_sent_total"];
        let [clients, match_ticks, inputs, states] = names.map(|name| metrics.value(name));
        Ok((metrics, [clients?, match_ticks?, inputs?, states?]))
    }
}

fn numbers(line: &str) -> Result<Vec<f64>> {
    let parse = |word: &str| Ok(word.parse().map_err(|_| format!("`{line}` is not a line of totals"))?);
    line.split_whitespace().map(parse).collect()
}
