//! Where a request came from, and at which address its client can reach this machine.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use axum::http::header::HOST;
use axum::http::uri::Authority;
use ipnet::IpNet;

use super::Ends;

/// What stands between the players and the server.
#[derive(Debug, Default, Clone)]
pub struct Front {
    /// `X-Forwarded-For` and `X-Forwarded-Host` are believed from these alone.
    pub trusted_proxies: Vec<IpNet>,
    pub public_host: Option<PublicHost>,
}

/// Where players send their datagrams.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PublicHost {
    /// As in a URL.
    pub name: String,
    pub address: IpAddr,
}

pub struct Caller<'a> {
    /// The host in the URL that the client asked for.
    dialled: Option<String>,
    arrived_at: IpAddr,
    public_host: Option<&'a PublicHost>,
}

impl Front {
    pub(crate) fn caller(&self, ends: Ends, headers: &HeaderMap) -> Caller<'_> {
        let forwarded = headers.get("x-forwarded-host").filter(|_| self.trusts(ends.client));
        let authority =
            forwarded.or(headers.get(HOST)).and_then(|it| Authority::try_from(it.as_bytes()).ok());
        Caller {
            dialled: authority.map(|it| it.host().to_ascii_lowercase()).filter(|host| !host.is_empty()),
            arrived_at: ends.server,
            public_host: self.public_host.as_ref(),
        }
    }

    /// Each proxy adds its own peer at the end. What stands before the last stranger is that stranger's word.
    pub(crate) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").into_iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b',')).rev();
        let mut client = peer;
        while self.trusts(client)
            && let Some(earlier) = hops.next().and_then(|hop| ip_address(str::from_utf8(hop).ok()?))
        {
            client = earlier;
        }
        client
    }

    fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|proxies| proxies.contains(&address))
    }
}

impl Caller<'_> {
    /// The address at which the client reaches a UDP socket that is bound to `bound`.
    pub fn udp_address(&self, bound: SocketAddr) -> SocketAddr {
        let address = match self.public_host {
            Some(public) => public.address,
            None if !bound.ip().is_unspecified() => bound.ip(),
            // Behind address translation, the server's own address is of no use to the client.
            None => self.dialled.as_deref().and_then(ip_address).unwrap_or(self.arrived_at),
        };
        SocketAddr::new(address, bound.port())
    }

    /// The same for a URL, which can hold a name.
    pub fn authority(&self, bound: SocketAddr) -> String {
        // A browser takes `localhost` for `::1`, and over QUIC it tries no second address.
        let is_local = |host: &&str| host.trim_end_matches('.').rsplit('.').next() == Some("localhost");
        let dialled = self.dialled.as_deref().filter(|host| !is_local(host) && bound.ip().is_unspecified());
        match self.public_host.map(|public| public.name.as_str()).or(dialled) {
            Some(host) => format!("{host}:{}", bound.port()),
            None => self.udp_address(bound).to_string(),
        }
    }
}

/// Some proxies add brackets, or the port.
fn ip_address(text: &str) -> Option<IpAddr> {
    let text = text.trim();
    let with_port = text.parse().ok().map(|address: SocketAddr| address.ip());
    Some(with_port.or_else(|| text.trim_matches(['[', ']']).parse().ok())?.to_canonical())
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn client(peer: &str, lines: &[&[u8]]) -> String {
        let front = Front { trusted_proxies: vec!["10.0.0.0/8".parse().unwrap()], public_host: None };
        let mut headers = HeaderMap::new();
        for line in lines {
            headers.append("x-forwarded-for", HeaderValue::from_bytes(line).unwrap());
        }
        front.client(peer.parse().unwrap(), &headers).to_string()
    }

    #[test]
    fn the_client_is_the_last_address_that_is_no_trusted_proxy() {
        assert_eq!(client("192.0.2.1", &[b"192.0.2.9"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &[]), "10.0.0.1");
        assert_eq!(client("10.0.0.1", &[b"192.0.2.9, 192.0.2.1:5000, 10.0.0.2"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &[b"192.0.2.9", b"[2001:db8::1]"]), "2001:db8::1");
        assert_eq!(client("10.0.0.1", &[b"192.0.2.9, unknown"]), "10.0.0.1");
    }

    #[test]
    fn nothing_that_a_client_writes_changes_what_its_proxy_adds() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let mut line: Vec<_> = (0..30).filter_map(|_| random.choice(*b"10.,:[] \xff")).collect();
            line.extend(b", 192.0.2.1");
            assert_eq!(client("10.0.0.1", &[&line]), "192.0.2.1");
        }
    }
}
