//! Accepts HTTP and HTTPS connections, and bounds what each may hold and for how long.

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, StatusCode};
use futures_util::TryFutureExt;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use matchlock_net::tls::CertificateFiles;
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};

use super::Drain;

/// More wait in the system's queue. A WebSocket stops counting once it is open.
const MAX_CONNECTIONS: usize = 8192;

/// With fewer places left, no connection is kept open after its request, so idle ones cannot shut out a crowd.
const SPARE_CONNECTIONS: usize = MAX_CONNECTIONS / 4;

const MAX_HEAD_BYTES: usize = 32 << 10;

/// For a TLS handshake, and for a request's head to arrive. It also ends a connection that is idle.
const HEAD_TIME: Duration = Duration::from_secs(15);

/// A connection takes requests for this long, and then has as long again to finish reading.
const LIFETIME: Duration = Duration::from_secs(300);

/// Once a drain has closed the port, for a request that is already on its way.
const LINGER: Duration = Duration::from_millis(500);

/// Accepting fails while the process has no file to spare, and would fail again at once.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(250);

/// The first byte that a TLS client sends.
const TLS_HANDSHAKE: u8 = 22;

const USE_HTTPS: &[u8] = b"HTTP/1.1 400 Bad Request\r\nContent-Type: application/problem+json\r\n\
    Connection: close\r\n\r\n\
    {\"title\":\"Bad Request\",\"status\":400,\"detail\":\"this port takes HTTPS: begin the URL with https://\"}";

/// The two ends of the connection that a request came on.
#[derive(Debug, Clone, Copy)]
pub struct Ends {
    pub client: IpAddr,
    pub server: IpAddr,
}

trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for T {}

/// What all of a port's connections share.
struct Port {
    router: Router,
    certificate: Option<CertificateFiles>,
    room: Arc<Semaphore>,
    drain: Drain,
}

/// Serves until it is dropped, with HTTPS if it has a certificate.
pub async fn serve(listener: TcpListener, router: Router, certificate: Option<CertificateFiles>) {
    serve_until(Drain::default(), listener, router, certificate).await;
}

pub async fn serve_until(
    drain: Drain,
    listener: TcpListener,
    router: Router,
    certificate: Option<CertificateFiles>,
) {
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let accepting =
        accept(listener, Arc::new(Port { router, certificate: certificate.clone(), room, drain }));
    match certificate {
        Some(files) => _ = tokio::join!(files.follow_renewals(), accepting),
        None => accepting.await,
    }
}

async fn accept(listener: TcpListener, port: Arc<Port>) {
    let (_busy, mut closed) = (port.drain.hold(), pin!(port.drain.closed()));
    while let Ok(permit) = port.room.clone().acquire_owned().await {
        // Those in the system's queue come first, since closing the port would reset them.
        let next = tokio::select! {
            biased;
            next = listener.accept() => next,
            () = &mut closed => return,
        };
        match next {
            Ok((stream, client)) => {
                let (port, busy) = (port.clone(), port.drain.hold());
                tokio::spawn(async move {
                    greet(stream, client, &port).await;
                    drop((permit, busy));
                });
            }
            Err(cause) => {
                tracing::warn!(%cause, "cannot accept a connection");
                sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}

/// A connection's failure concerns its client alone, so none is reported.
async fn greet(stream: TcpStream, client: SocketAddr, port: &Port) {
    // It may become a WebSocket, whose packets must not wait for each other.
    let (Ok(()), Ok(server)) = (stream.set_nodelay(true), stream.local_addr()) else { return };
    let ends = Ends { client: client.ip().to_canonical(), server: server.ip().to_canonical() };
    let Some(certificate) = &port.certificate else { return converse(stream, ends, port).await };
    if let Ok(Ok(stream)) = timeout(HEAD_TIME, secure(stream, certificate)).await {
        converse(stream, ends, port).await;
    }
}

/// Shakes hands, or tells a client that speaks plain HTTP what is wrong.
async fn secure(mut stream: TcpStream, certificate: &CertificateFiles) -> io::Result<impl Stream + use<>> {
    let mut first = [0];
    stream.peek(&mut first).await?;
    if first == [TLS_HANDSHAKE] {
        return certificate.accept(stream).await;
    }
    stream.write_all(USE_HTTPS).await?;
    stream.shutdown().await?;
    // Closing with bytes unread would reset the connection, and lose the answer.
    io::copy(&mut stream.take(MAX_HEAD_BYTES as u64), &mut io::sink()).await?;
    Err(io::ErrorKind::InvalidData.into())
}

/// It ends a connection by saying so in a reply where it can, since closing an idle one may cross a request.
async fn converse(stream: impl Stream, ends: Ends, Port { router, room, drain, .. }: &Port) {
    let (routes, opened) = (TowerToHyperService::new(router.clone()), Instant::now());
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(ends);
        routes.call(request).map_ok(move |mut response| {
            let is_last = drain.has_begun()
                || room.available_permits() < SPARE_CONNECTIONS
                || opened.elapsed() > LIFETIME;
            if is_last && response.status() != StatusCode::SWITCHING_PROTOCOLS {
                response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            }
            response
        })
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(MAX_HEAD_BYTES);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    let drained = async {
        drain.closed().await;
        sleep(LINGER).await;
    };
    tokio::select! {
        _ = timeout(2 * LIFETIME, connection.as_mut()) => return,
        () = drained => connection.as_mut().graceful_shutdown(),
    }
    let _ = timeout(LIFETIME, connection).await;
}
