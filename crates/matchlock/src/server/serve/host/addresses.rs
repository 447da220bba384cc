//! Where players reach a host that is not inside their API node.

use std::net::SocketAddr;

use hyper::Uri;
use matchlock_backend::PublicHost;
use matchlock_protocol::hosting::Placement;

use crate::server::failure::{Failure, Result};
use crate::server::serve::options::Settings;
use crate::server::values;

pub struct Addresses {
    /// Of its HTTP port.
    pub url: String,
    /// Of its UDP ports.
    pub host: PublicHost,
}

impl Addresses {
    /// Each flag stands in for the other. Without either, the addresses are those that it listens on.
    pub fn of(settings: &Settings, listening: SocketAddr) -> Result<Self> {
        let (url, udp) = (settings.part.public_url.as_ref(), settings.listen_udp.unwrap_or(listening));
        let named = url.and_then(|url| Some(url.parse::<Uri>().ok()?.host()?.to_owned()));
        let bound = Some(udp.ip()).filter(|it| !it.is_unspecified()).map(|it| it.to_string());
        let host = match (&settings.front.public_host, named.or(bound)) {
            (Some(host), _) => host.clone(),
            (None, Some(name)) => values::public_host(&name)
                .map_err(|cause| Failure::WrongCall(format!("--public-url: {cause}")))?,
            (None, None) => {
                let advice = "so say where players reach it, with --public-host or --public-url";
                return Err(Failure::WrongCall(format!("this host listens on every address, {advice}")));
            }
        };
        if udp.ip().is_loopback() && !host.address.is_loopback() {
            let advice = "add --listen-udp 0.0.0.0:8080";
            let cause = format!("players cannot reach UDP ports on loopback at {}: {advice}", host.name);
            return Err(Failure::WrongCall(cause));
        }
        if url.is_none() && listening.ip().is_loopback() && !host.address.is_loopback() {
            let advice = "give the URL of the proxy in front of it with --public-url";
            let cause = format!("players cannot reach an HTTP port on loopback at {}: {advice}", host.name);
            return Err(Failure::WrongCall(cause));
        }
        let scheme = if settings.certificate.is_some() { "https" } else { "http" };
        let url = url.cloned().unwrap_or_else(|| format!("{scheme}://{}:{}", host.name, listening.port()));
        let is_secure = |url: &str| url.trim().to_ascii_lowercase().starts_with("https:");
        if settings.part.backend.as_deref().is_some_and(is_secure) && !is_secure(&url) {
            tracing::warn!(url, "pages that came over HTTPS cannot reach this host: give it --tls-cert");
        }
        Ok(Self { url, host })
    }

    pub fn publish(&self, placement: Placement) -> Placement {
        let udp = SocketAddr::new(self.host.address, placement.udp.port());
        let (scheme, rest) = self.url.split_once(':').unwrap_or_default();
        let scheme = if scheme.eq_ignore_ascii_case("https") { "wss" } else { "ws" };
        let websocket = format!("{scheme}:{rest}{}", placement.websocket);
        Placement { udp, websocket, ..placement }
    }
}
