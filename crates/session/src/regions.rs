//! Measures the delay to each region.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use matchlock_api::boot::Region;
use matchlock_api::play::Delays;
use tokio::time::timeout;

use crate::Server;

/// Of each region. The first also opens a connection, so the least counts.
const PINGS: usize = 3;
const PING_TIME: Duration = Duration::from_secs(2);

/// Those that answer. A lone region is not measured.
pub async fn measure(server: &Server, regions: &[Region]) -> Delays {
    let each = regions.iter().filter(|_| regions.len() > 1).map(async |Region { name, ping }| {
        Some((name.clone(), delay(server, ping.clone()).await?.as_millis() as u32))
    });
    join_all(each).await.into_iter().flatten().collect()
}

pub fn nearest(regions: &[Region], delays: &Delays) -> Option<String> {
    let delay = |region: &&Region| delays.get(&region.name).copied().unwrap_or(u32::MAX);
    regions.iter().min_by_key(delay).map(|region| region.name.clone())
}

async fn delay(own: &Server, ping: String) -> Option<Duration> {
    let path = ping.parse::<hyper::Uri>().ok()?.path_and_query()?.to_string();
    let server = match ping.starts_with('/') {
        true => own.clone(),
        false => tokio::task::spawn_blocking(move || Server::parse(&ping).ok()).await.ok()??,
    };
    let mut delays = Vec::new();
    for _ in 0..PINGS {
        let began = Instant::now();
        match timeout(PING_TIME, server.get(&path)).await {
            Ok(Ok(reply)) if reply.status == 200 => delays.push(began.elapsed()),
            _ => break,
        }
    }
    delays.into_iter().min()
}
