//! Accepts HTTP and HTTPS connections, and bounds what each may hold and for how long.

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use matchlock_net::tls::CertificateFiles;
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

/// More wait in the system's queue. A WebSocket stops counting once it is open.
const MAX_CONNECTIONS: usize = 8192;

const MAX_HEAD_BYTES: usize = 32 << 10;

/// For a TLS handshake, and for a request's head to arrive. It also ends a connection that is idle.
const HEAD_TIME: Duration = Duration::from_secs(15);

/// A connection takes requests for this long, and then has as long again to finish reading.
const LIFETIME: Duration = Duration::from_secs(300);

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

/// Serves until it is dropped, with HTTPS if it has a certificate.
pub async fn serve(listener: TcpListener, router: Router, certificate: Option<CertificateFiles>) {
    match certificate {
        Some(files) => {
            tokio::join!(files.clone().follow_renewals(), accept(listener, router, Some(Arc::new(files))));
        }
        None => accept(listener, router, None).await,
    }
}

async fn accept(listener: TcpListener, router: Router, certificate: Option<Arc<CertificateFiles>>) {
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(permit) = room.clone().acquire_owned().await {
        match listener.accept().await {
            Ok((stream, client)) => {
                let (router, certificate) = (router.clone(), certificate.clone());
                tokio::spawn(async move {
                    greet(stream, client, router, certificate.as_deref()).await;
                    drop(permit);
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
async fn greet(
    stream: TcpStream,
    client: SocketAddr,
    router: Router,
    certificate: Option<&CertificateFiles>,
) {
    // It may become a WebSocket, whose packets must not wait for each other.
    let (Ok(()), Ok(server)) = (stream.set_nodelay(true), stream.local_addr()) else { return };
    let ends = Ends { client: client.ip().to_canonical(), server: server.ip().to_canonical() };
    let Some(certificate) = certificate else { return converse(stream, ends, router).await };
    if let Ok(Ok(stream)) = timeout(HEAD_TIME, secure(stream, certificate)).await {
        converse(stream, ends, router).await;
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

async fn converse(stream: impl Stream, ends: Ends, router: Router) {
    let routes = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(ends);
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(MAX_HEAD_BYTES);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(LIFETIME, connection).await;
    }
}
