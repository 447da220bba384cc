//! Accepts HTTP connections, and bounds what each may hold and for how long.

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

/// More wait in the system's queue. A WebSocket stops counting once it is open.
const MAX_CONNECTIONS: usize = 8192;

const MAX_HEAD_BYTES: usize = 32 << 10;

/// For a request's head to arrive. It also ends a connection that is idle.
const HEAD_TIME: Duration = Duration::from_secs(15);

/// A connection takes requests for this long, and then has as long again to finish reading.
const LIFETIME: Duration = Duration::from_secs(300);

/// Accepting fails while the process has no file to spare, and would fail again at once.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(250);

/// The two ends of the connection that a request came on.
#[derive(Debug, Clone, Copy)]
pub struct Ends {
    pub client: IpAddr,
    pub server: IpAddr,
}

/// Serves until it is dropped.
pub async fn serve(listener: TcpListener, router: Router) {
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(permit) = room.clone().acquire_owned().await {
        match listener.accept().await {
            Ok((stream, client)) => {
                let router = router.clone();
                tokio::spawn(async move {
                    converse(stream, client, router).await;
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
async fn converse(stream: TcpStream, client: SocketAddr, router: Router) {
    // It may become a WebSocket, whose packets must not wait for each other.
    let (Ok(()), Ok(server)) = (stream.set_nodelay(true), stream.local_addr()) else { return };
    let ends = Ends { client: client.ip().to_canonical(), server: server.ip().to_canonical() };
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
