//! Which NATS servers to use.

use std::fmt;
use std::str::FromStr;

use async_nats::ServerAddr;
use percent_encoding::percent_decode_str;

const ADVICE: &str = "give nats://USER:PASSWORD@HOST:PORT, or tls:// likewise";
const DEFAULT_PREFIX: &str = "matchlock";

const LONGEST: usize = 4_096;
const LONGEST_PREFIX: usize = 64;

/// `nats://[USER:PASSWORD@|TOKEN@]HOST[:PORT][,HOST[:PORT]…][?prefix=NAME]`. It is shown without its secret.
#[derive(Clone)]
pub struct BusAddress {
    /// None of them has the secret, so the library cannot log it.
    pub(super) servers: Vec<ServerAddr>,
    pub(super) secret: Secret,
    /// Of every subject, so that several clusters can share the servers.
    pub(super) prefix: String,
}

#[derive(Clone, PartialEq)]
pub(super) enum Secret {
    None,
    Token(String),
    Password(String, String),
}

/// No error quotes any of the URL, since a mistake can put the password anywhere in it.
impl FromStr for BusAddress {
    type Err = String;

    fn from_str(url: &str) -> Result<Self, String> {
        if url.len() > LONGEST {
            return Err(format!("the URL may have {LONGEST} bytes"));
        }
        let (scheme, _) = url.trim().split_once("://").ok_or(ADVICE)?;
        let scheme =
            ["nats", "tls"].into_iter().find(|known| known.eq_ignore_ascii_case(scheme)).ok_or(ADVICE)?;
        let (list, query) = url.split_once('?').map_or((url, None), |(list, query)| (list, Some(query)));
        let (mut servers, mut secret) = (Vec::new(), Secret::None);
        for entry in list.split(',').map(str::trim) {
            let entry = match entry.split_once("://") {
                Some((own, rest)) if own.eq_ignore_ascii_case(scheme) => rest,
                Some(_) => return Err("every server must have the same scheme".to_owned()),
                None => entry,
            };
            let (own, host) = entry.rsplit_once('@').map_or((None, entry), |(own, host)| (Some(own), host));
            match own.map_or(Ok(Secret::None), Secret::read)? {
                Secret::None => {}
                own if servers.is_empty() || own == secret => secret = own,
                _ => return Err("servers share the first one's password, in which a comma is %2C".to_owned()),
            }
            servers.push(server(scheme, host)?);
        }
        Ok(Self { servers, secret, prefix: query.map_or(Ok(DEFAULT_PREFIX), prefix)?.to_owned() })
    }
}

fn server(scheme: &str, host: &str) -> Result<ServerAddr, String> {
    let host = host.strip_suffix('/').unwrap_or(host);
    let is_plain = |it: char| it.is_ascii_alphanumeric() || ".-_:[]".contains(it);
    let server = format!("{scheme}://{host}").parse::<ServerAddr>().ok();
    let server = server.filter(|server| host.chars().all(is_plain) && !server.host().is_empty());
    server.ok_or_else(|| {
        format!("a host or its port is not valid; {ADVICE}, with the password percent-encoded")
    })
}

fn prefix(query: &str) -> Result<&str, String> {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
    let is_valid = |name: &&str| (1..=LONGEST_PREFIX).contains(&name.len()) && name.chars().all(is_plain);
    query.trim_end().strip_prefix("prefix=").filter(is_valid).ok_or_else(|| {
        format!("the only option is ?prefix=NAME, of up to {LONGEST_PREFIX} letters, digits, `-` and `_`")
    })
}

impl Secret {
    fn read(text: &str) -> Result<Self, String> {
        let decode = |text| match percent_decode_str(text).decode_utf8() {
            Ok(text) => Ok(text.into_owned()),
            Err(_) => Err("the password is not UTF-8: write `%` as %25".to_owned()),
        };
        Ok(match text.split_once(':') {
            Some((user, password)) => Self::Password(decode(user)?, decode(password)?),
            None => Self::Token(decode(text)?),
        })
    }
}

impl fmt::Display for BusAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let servers: Vec<_> = self.servers.iter().map(ServerAddr::as_url_str).collect();
        formatter.write_str(&servers.join(","))?;
        if self.prefix == DEFAULT_PREFIX { Ok(()) } else { write!(formatter, "?prefix={}", self.prefix) }
    }
}

impl fmt::Debug for BusAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(url: &str) -> String {
        url.parse::<BusAddress>().map_or_else(|cause| cause, |address| address.to_string())
    }

    #[test]
    fn a_url_is_read_in_any_of_its_spellings() {
        assert_eq!(shown(" NATS://me:secret@a:1/ \r\n"), "nats://a:1");
        assert_eq!(shown("tls://secret@a, [::1]:2?prefix=eu"), "tls://a,tls://[::1]:2?prefix=eu");
        assert_eq!(shown("nats://me:secret@a,nats://me:secret@b"), "nats://a,nats://b");
        let secret = "nats://me:a%2Cb@c@host".parse::<BusAddress>().unwrap().secret;
        assert!(secret == Secret::Password("me".to_owned(), "a,b@c".to_owned()));
    }

    #[test]
    fn a_wrong_url_is_told_what_is_wrong() {
        for (url, cause) in [
            ("localhost:4222", "give nats://"),
            ("http://a", "give nats://"),
            ("nats://", "a host or its port"),
            ("nats://a:70000", "a host or its port"),
            ("tls://a,nats://b", "the same scheme"),
            ("nats://sec,ret@a", "%2C"),
            ("nats://a?prefix=eu.>", "?prefix=NAME"),
        ] {
            assert!(shown(url).contains(cause), "{url}: {}", shown(url));
        }
    }

    #[test]
    fn no_damaged_url_shows_its_password() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let mut url = "nats://me:secret@one:4222,two?prefix=eu".to_owned();
            for _ in 0..random.u8(1..4) {
                let at = random.usize(..=url.len());
                url.insert(at, random.choice(*b":/?=&%[],@# ").unwrap().into());
            }
            assert!(!shown(&url).contains("cret") && !shown(&url).contains("secr"), "{url}");
        }
    }
}
