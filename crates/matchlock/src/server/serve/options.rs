//! The server's settings. A flag wins over a variable, and a variable over the file.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use matchlock_backend::{Front, IpNet, PublicHost};
use matchlock_net::tls::CertificateFiles;

use super::config;
use crate::server::failure::{Failure, Result};
use crate::server::values::{self, Offer};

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

    /// Whether every match is recorded into DIR/replays [default: on]
    #[arg(long, env = "MATCHLOCK_RECORD", value_name = "on|off", value_parser = values::switch)]
    pub(super) record: Option<bool>,

    /// How far behind a running match its spectators are kept [default: 30]
    #[arg(long, env = "MATCHLOCK_SPECTATOR_DELAY", value_name = "SECONDS", value_parser = values::delay)]
    pub(super) spectator_delay: Option<Duration>,

    /// The threads that run matches [default: one for each core]
    #[arg(long, env = "MATCHLOCK_THREADS", value_name = "N", value_parser = values::threads)]
    pub(super) threads: Option<NonZeroUsize>,

    /// Serve HTTPS with this PEM certificate chain, which may be renewed in place
    #[arg(long, env = "MATCHLOCK_TLS_CERT", value_name = "FILE")]
    pub(super) tls_cert: Option<PathBuf>,

    /// The certificate's PEM private key
    #[arg(long, env = "MATCHLOCK_TLS_KEY", value_name = "FILE")]
    pub(super) tls_key: Option<PathBuf>,

    /// The address of the first UDP port [default: that of --listen]
    #[arg(long, env = "MATCHLOCK_LISTEN_UDP", value_name = "ADDR", value_parser = values::address)]
    pub(super) listen_udp: Option<SocketAddr>,

    /// Whether browsers get datagrams, or the UDP port for them [default: on]
    #[arg(long, env = "MATCHLOCK_WEBTRANSPORT", value_name = "on|off|PORT", value_parser = values::offer)]
    pub(super) webtransport: Option<Offer>,

    /// The name or address at which players reach the UDP ports [default: what each dialled]
    #[arg(long, env = "MATCHLOCK_PUBLIC_HOST", value_name = "HOST", value_parser = values::public_host)]
    pub(super) public_host: Option<PublicHost>,

    /// Believe forwarded addresses from this address or network. It can be repeated
    #[arg(long, env = "MATCHLOCK_TRUSTED_PROXY", value_name = "IP[/BITS]")]
    #[arg(value_delimiter = ',', value_parser = values::network)]
    pub(super) trusted_proxy: Option<Vec<IpNet>>,
}

pub struct Settings {
    pub listen: SocketAddr,
    pub data: PathBuf,
    pub content: Option<PathBuf>,
    pub countdown: Duration,
    pub time_limit: Option<Duration>,
    pub record: bool,
    pub spectator_delay: Duration,
    pub threads: NonZeroUsize,
    pub certificate: Option<CertificateFiles>,
    pub listen_udp: Option<SocketAddr>,
    pub webtransport: Offer,
    pub front: Front,
}

impl Settings {
    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }
}

impl Options {
    pub(super) fn settle(self) -> Result<Settings> {
        let file = self.config.as_deref().map(config::read).transpose()?.unwrap_or_default();
        let certificate = match (self.tls_cert.or(file.tls_cert), self.tls_key.or(file.tls_key)) {
            (Some(chain), Some(key)) => Some(CertificateFiles::open(&chain, &key)?),
            (None, None) => None,
            _ => return Err(Failure::WrongCall("HTTPS needs both --tls-cert and --tls-key".to_owned())),
        };
        Ok(Settings {
            listen: self.listen.or(file.listen).unwrap_or((Ipv4Addr::LOCALHOST, 8080).into()),
            data: self.data.or(file.data).unwrap_or_else(|| "matchlock-data".into()),
            content: self.content.or(file.content),
            countdown: self.countdown.or(file.countdown).unwrap_or(Duration::from_secs(10)),
            time_limit: self.time_limit.or(file.time_limit),
            record: self.record.or(file.record).unwrap_or(true),
            spectator_delay: self.spectator_delay.or(file.spectator_delay).unwrap_or(Duration::from_secs(30)),
            threads: self.threads.or(file.threads).unwrap_or(matchlock_host::Settings::default().threads),
            certificate,
            listen_udp: self.listen_udp.or(file.listen_udp),
            webtransport: self.webtransport.or(file.webtransport).unwrap_or(Offer::On),
            front: Front {
                trusted_proxies: self.trusted_proxy.or(file.trusted_proxy).unwrap_or_default(),
                public_host: self.public_host.or(file.public_host),
            },
        })
    }
}
