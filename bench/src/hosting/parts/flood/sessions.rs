//! A flood of a browser's handshakes, which the host's I/O threads answer.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use matchlock_protocol::admission::Admission;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::hosting::Result;
use crate::hosting::clients::browser::Browser;
use crate::hosting::clients::lobby::Sendable;
use crate::hosting::load::Carrier;

/// Handshakes under way at once.
const CALLERS: usize = 16;

/// For each caller. More would use up the system's ports.
const MOST_CALLS: usize = 1_500;

const PATIENCE: Duration = Duration::from_secs(1);

/// Opens sessions and drops them, as fast as it can. Returns how many the host took in a second.
pub fn knock(carrier: Carrier, server: SocketAddr, admission: &Admission, time: Duration) -> Result<u32> {
    let began = Instant::now();
    let call = || async move {
        match carrier {
            Carrier::WebTransport => Browser::connect(admission).await.map(drop),
            _ => upgrade(server, &admission.websocket).await,
        }
    };
    let caller = |_| async move {
        let mut taken = 0;
        for _ in (0..MOST_CALLS).take_while(|_| began.elapsed() < time) {
            taken += u32::from(matches!(timeout(PATIENCE, call()).await, Ok(Ok(()))));
        }
        taken
    };
    let taken: u32 =
        matchlock_bench::run(async { Ok(join_all((0..CALLERS).map(caller)).await) })?.iter().sum();
    if taken == 0 {
        return Err(format!("the host answered no {carrier:?} handshake").into());
    }
    Ok((f64::from(taken) / began.elapsed().as_secs_f64()) as u32)
}

async fn upgrade(server: SocketAddr, path: &str) -> Sendable<()> {
    let request = format!(
        "GET {path} HTTP/1.1\r\nHost: {server}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: bWF0Y2hsb2NrIGZsb29kIQ==\r\n\r\n"
    );
    let (mut stream, mut status) = (TcpStream::connect(server).await?, [0; 12]);
    stream.write_all(request.as_bytes()).await?;
    stream.read_exact(&mut status).await?;
    if status.ends_with(b"101") { Ok(()) } else { Err("the upgrade was refused".into()) }
}
