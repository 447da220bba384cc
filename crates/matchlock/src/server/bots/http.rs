//! Requests to a server, one on each connection.

use std::error::Error;
use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::client::conn::http1;
use hyper::header::{CONNECTION, CONTENT_TYPE, HOST};
use hyper::http::uri::Authority;
use hyper::{Method, Uri};
use hyper_util::rt::TokioIo;
use matchlock_client::{Request, Response};
use matchlock_net::tls;
use matchlock_protocol::admission::ContentId;
use serde::Deserialize;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::server::values::{self, Parsed};

const MAX_RESPONSE_BYTES: usize = 64 << 20;

const REQUEST_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Clone)]
pub struct Server {
    /// The host and the port, as they were given.
    authority: Authority,
    address: SocketAddr,
    has_tls: bool,
}

impl Server {
    pub fn parse(url: &str) -> Parsed<Self> {
        Self::locate(url, "http")
    }

    /// The URL's scheme is `plain`, or that with TLS.
    fn locate(url: &str, plain: &str) -> Parsed<Self> {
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
        let address = values::address(&format!("{}:{port}", authority.host()));
        let address = address.map_err(|_| format!("cannot find the address of {authority}"))?;
        Ok(Self { authority, address, has_tls })
    }

    /// The URL and the address of a WebSocket, given its URL or its path on this server.
    pub fn websocket(&self, place: &str) -> Parsed<(String, SocketAddr)> {
        if place.starts_with('/') {
            let scheme = if self.has_tls { "wss" } else { "ws" };
            return Ok((format!("{scheme}://{}{place}", self.authority), self.address));
        }
        Ok((place.to_owned(), Self::locate(place, "ws")?.address))
    }

    /// A game's packed content, if the server has it and gives it.
    pub async fn content_of(&self, game: &str) -> Option<Vec<u8>> {
        #[derive(Deserialize)]
        struct Catalog {
            games: Vec<Listing>,
        }

        #[derive(Deserialize)]
        struct Listing {
            name: String,
            content: ContentId,
        }

        let get =
            async |path| self.fetch(Request { path, body: None }).await.ok().filter(|it| it.status == 200);
        let catalog: Catalog = serde_json::from_slice(&get("/v1/games".to_owned()).await?.body).ok()?;
        let listing = catalog.games.iter().find(|listing| listing.name == game)?;
        Some(get(listing.content.path()).await?.body)
    }

    pub async fn fetch(&self, request: Request) -> Result<Response, String> {
        match timeout(REQUEST_TIME, self.exchange(request)).await {
            Ok(answer) => answer.map_err(|cause| format!("cannot reach {self}: {cause}")),
            Err(_) => Err(format!("{self} did not answer within {} seconds", REQUEST_TIME.as_secs())),
        }
    }

    async fn exchange(&self, request: Request) -> Result<Response, Box<dyn Error + Send + Sync>> {
        let request = hyper::Request::builder()
            .method(if request.body.is_some() { Method::POST } else { Method::GET })
            .uri(request.path)
            .header(HOST, self.authority.as_str())
            .header(CONNECTION, "close")
            .header(CONTENT_TYPE, "application/msgpack")
            .body(Full::new(Bytes::from(request.body.unwrap_or_default())))?;
        let stream = TcpStream::connect(self.address).await?;
        let response = if self.has_tls {
            send(request, tls::connect(self.authority.host(), stream).await?).await?
        } else {
            send(request, stream).await?
        };
        let status = response.status().as_u16();
        let body = Limited::new(response.into_body(), MAX_RESPONSE_BYTES).collect().await?;
        Ok(Response { status, body: body.to_bytes().into() })
    }
}

async fn send(
    request: hyper::Request<Full<Bytes>>,
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
) -> hyper::Result<hyper::Response<Incoming>> {
    let (mut sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
    tokio::spawn(connection);
    sender.send_request(request).await
}

impl fmt::Display for Server {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}://{}", if self.has_tls { "https" } else { "http" }, self.authority)
    }
}
