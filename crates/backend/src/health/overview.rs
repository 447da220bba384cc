//! The players, queues and hosts at this moment.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::join_all;
use matchlock_api::operations::{GetOverview, HostState, HostStatus, Overview};

use crate::context::Tx;
use crate::hosts::{self, HostEntry};
use crate::http::{Admin, Ask};
use crate::problem::Result;
use crate::{matches, matchmaking, reports};

pub async fn get(ask: Arc<Ask>, _: GetOverview) -> Result<Overview> {
    let context = ask.context.clone();
    let built_in = join_all(context.settings.hosts.iter().map(status)).await;
    let work = move |tx: &Tx| {
        ask.who::<Admin>(tx)?;
        let (mut overview, counts) = (read(tx)?, matches::counts_by_host(tx)?);
        overview.hosts.splice(..0, built_in.clone());
        for host in &mut overview.hosts {
            (host.matches, host.players) = counts.get(&host.id).copied().unwrap_or_default();
            overview.matches += host.matches;
        }
        Ok(overview)
    };
    context.read(work).await
}

/// It has only the outside hosts, and no matches are counted yet.
pub fn read(tx: &Tx) -> Result<Overview> {
    let (hub, seated) = (&tx.context.hub, matches::seated(tx)?);
    let without_socket = seated.iter().filter(|&&player| !hub.is_listening(player)).count();
    Ok(Overview {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        players_online: (hub.everyone().len() + without_socket) as u32,
        players_seated: seated.len() as u32,
        matches: 0,
        open_reports: reports::count_open(tx, None)?,
        queues: matchmaking::queues(tx)?,
        hosts: matches::outside_hosts(tx)?,
    })
}

async fn status(host: &HostEntry) -> HostStatus {
    let (load, mut games) = (hosts::answer(host.hosting.load()).await.ok(), BTreeMap::<_, Vec<_>>::new());
    host.games.iter().for_each(|(game, version)| games.entry(game.clone()).or_default().push(*version));
    HostStatus {
        id: host.id.clone(),
        region: host.region.name.clone(),
        games,
        state: if load.is_some() { HostState::Ready } else { HostState::Silent },
        matches: 0,
        capacity: load.map(|load| load.capacity),
        players: 0,
        busy: load.map(|load| load.busy),
        address: None,
    }
}
