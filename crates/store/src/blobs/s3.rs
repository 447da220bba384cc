//! Blobs in a bucket. Every request can be repeated. No error quotes a request or a reply, which hold signed URLs.

use std::io::{self, ErrorKind};
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusty_s3::S3Action;
use ureq::Agent;
use ureq::http::header::{CONTENT_LENGTH, RANGE};
use ureq::http::{Request, Response};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::address::Address;
use super::{AT_ONCE, Keeper};

const CONNECT_TIME: Duration = Duration::from_secs(3);

/// A service that neither reads nor writes for so long has failed. No request is tried again after it, either.
const SILENCE: Duration = Duration::from_secs(10);
const LONGEST_REQUEST: Duration = Duration::from_secs(300);

/// Before each further try, at most.
const PAUSES: [Duration; 3] =
    [Duration::from_millis(50), Duration::from_millis(200), Duration::from_millis(800)];

const SIGNATURE_LIFE: Duration = Duration::from_secs(900);

/// Of a reply that is no blob. A page of a listing has a thousand keys.
const MAX_TEXT: u64 = 4 << 20;

pub struct S3 {
    address: Address,
    agent: Agent,
}

impl S3 {
    pub fn new(address: Address) -> Self {
        let roots = rustls_native_certs::load_native_certs().certs;
        let roots: Vec<_> = roots.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but the rest of the server uses it"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(provider)
            .root_certs(RootCerts::new_with_certs(&roots));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections(AT_ONCE)
            .max_idle_connections_per_host(AT_ONCE)
            .timeout_connect(Some(CONNECT_TIME))
            .timeout_per_read(Some(SILENCE))
            .timeout_per_write(Some(SILENCE))
            .timeout_global(Some(LONGEST_REQUEST));
        Self { address, agent: config.build().new_agent() }
    }

    fn object(&self, key: &str) -> String {
        format!("{}{key}", self.address.prefix)
    }

    fn call<'a, A: S3Action<'a>>(
        &self,
        action: &A,
        range: Option<&Range<u64>>,
        body: &[u8],
    ) -> io::Result<Response<Vec<u8>>> {
        let mut request =
            Request::builder().method(A::METHOD.to_str()).uri(action.sign(SIGNATURE_LIFE).as_str());
        if let Some(range) = range {
            request = request.header(RANGE, format!("bytes={}-{}", range.start, range.end - 1));
        }
        let request = request.body(body).map_err(|_| io::Error::other("the endpoint is no URL"))?;
        let limit = MAX_TEXT + range.map_or(0, |range| range.end - range.start);
        let (began, mut pauses) = (Instant::now(), PAUSES.into_iter());
        loop {
            let reply = self.send(request.clone(), limit);
            let may_pass =
                reply.as_ref().map_or(true, |it| matches!(it.status().as_u16(), 408 | 429 | 500..));
            match pauses.next().filter(|_| may_pass && began.elapsed() < SILENCE) {
                Some(pause) => std::thread::sleep(pause.mul_f32(0.5 + fastrand::f32() / 2.0)),
                None => return reply.map_err(unreachable).and_then(accepted),
            }
        }
    }

    fn send(&self, request: Request<&[u8]>, limit: u64) -> Result<Response<Vec<u8>>, ureq::Error> {
        let has_body = request.method() == "PUT";
        let reply = if has_body { self.agent.run(request) } else { self.agent.run(request.map(drop)) };
        let (head, body) = reply?.into_parts();
        Ok(Response::from_parts(head, body.into_with_config().limit(limit).read_to_vec()?))
    }
}

impl Keeper for S3 {
    fn name(&self) -> String {
        self.address.name.clone()
    }

    fn put(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let Address { bucket, credentials, .. } = &self.address;
        self.call(&bucket.put_object(Some(credentials), &self.object(key)), None, bytes).map(drop)
    }

    fn size(&self, key: &str) -> io::Result<u64> {
        let Address { bucket, credentials, .. } = &self.address;
        let reply = self.call(&bucket.head_object(Some(credentials), &self.object(key)), None, &[])?;
        let size = reply.headers().get(CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok());
        size.ok_or_else(|| io::Error::other("S3 gave no size"))
    }

    fn read(&self, key: &str, range: Range<u64>) -> io::Result<Vec<u8>> {
        if range.is_empty() {
            return Ok(Vec::new());
        }
        let Address { bucket, credentials, .. } = &self.address;
        let reply = self.call(&bucket.get_object(Some(credentials), &self.object(key)), Some(&range), &[])?;
        let is_whole = reply.body().len() as u64 == range.end - range.start;
        is_whole.then(|| reply.into_body()).ok_or_else(|| ErrorKind::UnexpectedEof.into())
    }

    fn delete(&self, key: &str) -> io::Result<()> {
        let Address { bucket, credentials, .. } = &self.address;
        self.call(&bucket.delete_object(Some(credentials), &self.object(key)), None, &[]).map(drop)
    }

    fn keys(&self) -> io::Result<Vec<String>> {
        let Address { bucket, credentials, prefix, .. } = &self.address;
        let (mut keys, mut token) = (Vec::new(), None::<String>);
        loop {
            let mut listing = bucket.get_object(Some(credentials), "");
            listing.query_mut().insert("list-type", "2");
            listing.query_mut().insert("prefix", prefix.as_str());
            if let Some(token) = token {
                listing.query_mut().insert("continuation-token", token);
            }
            let page = self.call(&listing, None, &[])?.into_body();
            let page = String::from_utf8_lossy(&page);
            // A key that ends in a slash is the empty stand-in for a folder, which consoles make.
            let objects = elements(&page, "Key").filter(|key| !key.ends_with('/'));
            keys.extend(objects.filter_map(|key| Some(key.strip_prefix(prefix)?.to_owned())));
            token = elements(&page, "NextContinuationToken").find(|token| !token.is_empty());
            if token.is_none() {
                return Ok(keys);
            }
        }
    }
}

/// The text of each element of this name, in S3's flat XML.
fn elements(xml: &str, name: &str) -> impl Iterator<Item = String> {
    let texts = xml.split('<').filter_map(move |tag| tag.strip_prefix(name)?.strip_prefix('>'));
    texts.map(|text| text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
}

fn accepted(reply: Response<Vec<u8>>) -> io::Result<Response<Vec<u8>>> {
    if reply.status().is_success() {
        return Ok(reply);
    }
    let is_word = |code: &String| code.len() <= 64 && code.bytes().all(|it| it.is_ascii_alphabetic());
    let code = elements(&String::from_utf8_lossy(reply.body()), "Code").find(is_word).unwrap_or_default();
    let (status, other) = (reply.status().as_u16(), ErrorKind::Other);
    let (kind, cause) = match (status, &*code) {
        (_, "NoSuchBucket") => (other, "there is no such bucket"),
        (_, "InvalidAccessKeyId") => (other, "S3 does not know the key"),
        (_, "SignatureDoesNotMatch") => (other, "the secret is not that of the key"),
        (_, "ExpiredToken" | "InvalidToken") => (other, "the session token is no longer good"),
        (301 | 307, _) | (_, "AuthorizationQueryParametersError") => {
            (other, "the bucket is in another region")
        }
        (401 | 403, _) => {
            (other, "the key may not list, get, put and delete here, or this machine's clock is wrong")
        }
        (404, _) => (ErrorKind::NotFound, "S3 has no such object"),
        _ => (other, "S3 refused"),
    };
    Err(io::Error::new(kind, format!("{cause} ({})", format!("{status} {code}").trim_end())))
}

fn unreachable(error: ureq::Error) -> io::Error {
    let cause = match error {
        ureq::Error::Io(cause) => cause.to_string(),
        ureq::Error::Timeout(_) => "it does not answer".to_owned(),
        ureq::Error::Rustls(_) | ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => {
            error.to_string()
        }
        _ => "what answers is not S3".to_owned(),
    };
    io::Error::other(format!("S3 cannot be reached: {cause}"))
}
