//! Requests to a server, one on each connection.

use std::error::Error;
use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Bytes;
use hyper::client::conn::http1;
use hyper::header::{CONNECTION, CONTENT_TYPE, HOST};
use hyper::{Method, Uri};
use hyper_util::rt::TokioIo;
use matchlock_client::{Request, Response};
use matchlock_protocol::admission::ContentId;
use serde::Deserialize;
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::server::values::{self, Parsed};

const MAX_RESPONSE_BYTES: usize = 64 << 20;

const REQUEST_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Clone)]
pub struct Server {
    /// The host and the port, as they were given.
    authority: String,
    address: SocketAddr,
}

impl Server {
    pub fn parse(url: &str) -> Parsed<Self> {
        Self::locate(url, "http")
    }

    fn locate(url: &str, scheme: &str) -> Parsed<Self> {
        let uri = url.trim().parse::<Uri>().ok();
        let uri = uri.filter(|uri| uri.scheme_str().is_none_or(|given| given == scheme));
        let authority = uri.as_ref().and_then(Uri::authority).map(|authority| authority.as_str().to_owned());
        let authority = authority.ok_or_else(|| format!("give a URL such as {scheme}://127.0.0.1:8080"))?;
        let has_port = authority.rsplit(']').next().is_some_and(|end| end.contains(':'));
        let address = values::address(&if has_port { authority.clone() } else { format!("{authority}:80") });
        Ok(Self {
            address: address.map_err(|_| format!("cannot find the address of {authority}"))?,
            authority,
        })
    }

    /// The URL and the address of a WebSocket, given its URL or its path on this server.
    pub fn websocket(&self, place: &str) -> Parsed<(String, SocketAddr)> {
        if place.starts_with('/') {
            return Ok((format!("ws://{}{place}", self.authority), self.address));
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
            .header(HOST, &self.authority)
            .header(CONNECTION, "close")
            .header(CONTENT_TYPE, "application/msgpack")
            .body(Full::new(Bytes::from(request.body.unwrap_or_default())))?;
        let stream = TcpStream::connect(self.address).await?;
        let (mut sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        let response = sender.send_request(request).await?;
        let status = response.status().as_u16();
        let body = Limited::new(response.into_body(), MAX_RESPONSE_BYTES).collect().await?;
        Ok(Response { status, body: body.to_bytes().into() })
    }
}

impl fmt::Display for Server {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "http://{}", self.authority)
    }
}
