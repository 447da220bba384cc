//! HTTP connections to one server.

use std::fmt;
use std::io::Read;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes};
use hyper::client::conn::http1::{self, SendRequest};
use hyper::header::{CONTENT_ENCODING, HOST};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, Request, Uri};
use hyper_util::rt::TokioIo;
use matchlock_net::tls;
use tokio::io::{self, AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::Error;

const MAX_REPLY_BYTES: usize = 64 << 20;

const REQUEST_TIME: Duration = Duration::from_secs(15);

/// In bytes a second.
const SLOWEST_UPLOAD: u64 = 100_000;

/// A server closes a connection that is idle for longer, perhaps just as it is used again.
const IDLE_TIME: Duration = Duration::from_secs(5);

const CONNECTIONS: usize = 32;

pub(crate) trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

type Connection = SendRequest<Full<Bytes>>;

/// Its clones share their connections.
#[derive(Clone)]
pub struct Server {
    /// The host and the port, as they were given.
    authority: Authority,
    address: SocketAddr,
    has_tls: bool,
    turns: Arc<Semaphore>,
    idle: Arc<Mutex<Vec<(Connection, Instant)>>>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Server {
    /// It looks the name up, which blocks.
    pub fn parse(url: &str) -> Result<Self, String> {
        Self::locate(url, "http")
    }

    /// Has so many requests under way at most, in place of 32. More wait their turn.
    #[must_use]
    pub fn with_connections(self, connections: usize) -> Self {
        Self { turns: Arc::new(Semaphore::new(connections)), idle: Arc::default(), ..self }
    }

    /// The URL's scheme is `plain`, or that with TLS.
    fn locate(url: &str, plain: &str) -> Result<Self, String> {
        let advice = || format!("give a URL such as {plain}://127.0.0.1:8080 or {plain}s://example.com");
        let uri: Uri = url.trim().parse().map_err(|_| advice())?;
        let has_tls = match uri.scheme_str().unwrap_or(plain).strip_prefix(plain) {
            Some("") => false,
            Some("s") => true,
            _ => return Err(advice()),
        };
        let authority = uri.authority().ok_or_else(advice)?.clone();
        let port = match authority.port_u16() {
            Some(port) => port,
            None if authority.as_str() != authority.host() => return Err(advice()),
            None if has_tls => 443,
            None => 80,
        };
        let found = format!("{}:{port}", authority.host()).to_socket_addrs().into_iter().flatten();
        let address = found.min_by_key(SocketAddr::is_ipv6);
        let address = address.ok_or_else(|| format!("cannot find the address of {authority}"))?;
        Ok(Self {
            authority,
            address,
            has_tls,
            turns: Arc::new(Semaphore::new(CONNECTIONS)),
            idle: Arc::default(),
        })
    }

    /// The URL and the address of a WebSocket, given its URL or its path on this server.
    pub fn websocket(&self, place: &str) -> Result<(String, SocketAddr), String> {
        if place.starts_with('/') {
            let scheme = if self.has_tls { "wss" } else { "ws" };
            return Ok((format!("{scheme}://{}{place}", self.authority), self.address));
        }
        Ok((place.to_owned(), Self::locate(place, "ws")?.address))
    }

    pub fn is_loopback(&self) -> bool {
        self.address.ip().is_loopback()
    }

    pub async fn get(&self, path: &str) -> Result<Reply, Error> {
        self.fetch(Request::get(path), Vec::new()).await
    }

    /// Any status is a reply. The request's URI is a path on this server.
    pub async fn fetch(&self, request: hyper::http::request::Builder, body: Vec<u8>) -> Result<Reply, Error> {
        let request = request.header(HOST, self.authority.as_str()).body(Full::new(body.into()));
        let request =
            request.map_err(|cause| Error::Incompatible(format!("the request cannot be sent: {cause}")))?;
        let _turn = self.turns.acquire().await;
        let sending = Duration::from_secs(request.body().size_hint().lower() / SLOWEST_UPLOAD);
        self.within(REQUEST_TIME + sending, self.exchange(request)).await
    }

    pub(crate) async fn within_time<T>(&self, work: impl Future<Output = io::Result<T>>) -> Result<T, Error> {
        self.within(REQUEST_TIME, work).await
    }

    async fn within<T>(&self, time: Duration, work: impl Future<Output = io::Result<T>>) -> Result<T, Error> {
        match timeout(time, work).await {
            Ok(answer) => answer.map_err(|cause| format!("cannot reach {self}: {cause}")),
            Err(_) => Err(format!("{self} did not answer within {} seconds", time.as_secs())),
        }
        .map_err(Error::Unreachable)
    }

    pub(crate) async fn dial(&self) -> io::Result<Box<dyn Stream>> {
        let stream = TcpStream::connect(self.address).await?;
        stream.set_nodelay(true)?;
        Ok(if self.has_tls {
            Box::new(tls::connect(self.authority.host(), stream).await?)
        } else {
            Box::new(stream)
        })
    }

    async fn exchange(&self, request: Request<Full<Bytes>>) -> io::Result<Reply> {
        let mut connection = self.connection().await?;
        let (head, body) = connection.send_request(request).await.map_err(io::Error::other)?.into_parts();
        let body = Limited::new(body, MAX_REPLY_BYTES).collect().await.map_err(io::Error::other)?;
        self.idle().push((connection, Instant::now()));
        let mut body = Vec::from(body.to_bytes());
        if head.headers.get(CONTENT_ENCODING).is_some_and(|coding| coding == "gzip") {
            let zipped = std::mem::take(&mut body);
            GzDecoder::new(&*zipped).take(MAX_REPLY_BYTES as u64).read_to_end(&mut body)?;
        }
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, body })
    }

    async fn connection(&self) -> io::Result<Connection> {
        while let Some((mut connection, since)) = { self.idle().pop() } {
            if since.elapsed() < IDLE_TIME && connection.ready().await.is_ok() {
                return Ok(connection);
            }
        }
        let (connection, driver) =
            http1::handshake(TokioIo::new(self.dial().await?)).await.map_err(io::Error::other)?;
        tokio::spawn(driver);
        Ok(connection)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(Connection, Instant)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Server {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}://{}", if self.has_tls { "https" } else { "http" }, self.authority)
    }
}
