//! The server's settings. A flag wins over a variable, and a variable over the file.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::config;
use crate::server::failure::Result;
use crate::server::values;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct Options {
    /// The address for HTTP. Port 0 picks a free one [default: 127.0.0.1:8080]
    #[arg(long, env = "MATCHLOCK_LISTEN", value_name = "ADDR", value_parser = values::address)]
    pub(super) listen: Option<SocketAddr>,

    /// The folder for what the server keeps [default: matchlock-data]
    #[arg(long, env = "MATCHLOCK_DATA", value_name = "DIR")]
    pub(super) data: Option<PathBuf>,

    /// A TOML file with a key for any of these flags
    #[arg(long, env = "MATCHLOCK_CONFIG", value_name = "FILE")]
    pub(super) config: Option<PathBuf>,

    /// Content to play with in place of that inside the binary
    #[arg(long, env = "MATCHLOCK_CONTENT", value_name = "DIR")]
    pub(super) content: Option<PathBuf>,

    /// How long a new match waits for more players [default: 10]
    #[arg(long, env = "MATCHLOCK_COUNTDOWN", value_name = "SECONDS", value_parser = values::countdown)]
    pub(super) countdown: Option<Duration>,

    /// The time limit of every match [default: the mode's own]
    #[arg(long, env = "MATCHLOCK_TIME_LIMIT", value_name = "SECONDS", value_parser = values::seconds)]
    pub(super) time_limit: Option<Duration>,

    /// The threads that run matches [default: one for each core]
    #[arg(long, env = "MATCHLOCK_THREADS", value_name = "N", value_parser = values::threads)]
    pub(super) threads: Option<NonZeroUsize>,
}

pub struct Settings {
    pub listen: SocketAddr,
    pub data: PathBuf,
    pub content: Option<PathBuf>,
    pub countdown: Duration,
    pub time_limit: Option<Duration>,
    pub threads: NonZeroUsize,
}

impl Options {
    pub(super) fn settle(self) -> Result<Settings> {
        let file = self.config.as_deref().map(config::read).transpose()?.unwrap_or_default();
        Ok(Settings {
            listen: self.listen.or(file.listen).unwrap_or((Ipv4Addr::LOCALHOST, 8080).into()),
            data: self.data.or(file.data).unwrap_or_else(|| "matchlock-data".into()),
            content: self.content.or(file.content),
            countdown: self.countdown.or(file.countdown).unwrap_or(Duration::from_secs(10)),
            time_limit: self.time_limit.or(file.time_limit),
            threads: self.threads.or(file.threads).unwrap_or(matchlock_host::Settings::default().threads),
        })
    }
}
