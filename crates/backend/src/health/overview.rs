//! The players, queues and hosts at this moment.

use std::sync::Arc;
use std::time::Duration;

use matchlock_api::operations::{GetOverview, Overview};
use tokio::sync::Mutex;

use crate::clock::Time;
use crate::context::{Context, Tx};
use crate::http::{Admin, Ask};
use crate::problem::Result;
use crate::{hosts, matches, matchmaking, presence, reports};

/// A count of the players stands for a second for every so many, since it reads them all.
const PLAYERS_A_SECOND: u32 = 5_000;

/// The last count of the players online, and when it was made.
#[derive(Default)]
pub struct Census(Mutex<Option<(u32, Time)>>);

pub async fn get(ask: Arc<Ask>, _: GetOverview) -> Result<Overview> {
    let context = ask.context.clone();
    let work = move |tx: &Tx| {
        ask.who::<Admin>(tx)?;
        Ok((reports::count_open(tx, None)?, matchmaking::queues(tx)?))
    };
    let ((open_reports, queues), hosts) = (context.read(work).await?, hosts::statuses(&context).await?);
    Ok(Overview {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        players_online: players_online(&context).await?,
        players_seated: hosts.iter().map(|host| host.players).sum(),
        matches: hosts.iter().map(|host| host.matches).sum(),
        open_reports,
        queues,
        hosts,
    })
}

/// Those who have a socket for pushes on any node, or a seat.
pub async fn players_online(context: &Arc<Context>) -> Result<u32> {
    let (mut census, now) = (context.census.0.lock().await, context.settings.clock.now());
    let stands = |&(count, at): &(u32, Time)| {
        (at..at + Duration::from_secs((count / PLAYERS_A_SECOND).into())).contains(&now)
    };
    if let Some((count, _)) = census.filter(stands) {
        return Ok(count);
    }
    presence::record(context).await?;
    let sql = format!("SELECT count(*) FROM ({} UNION {}) AS online", presence::ONLINE, matches::SEATED);
    let count = context.read(move |tx| Ok(tx.one(&sql, &[])?)).await?;
    *census = Some((count, now));
    Ok(count)
}
