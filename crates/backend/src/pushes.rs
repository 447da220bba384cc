//! Tells players what has changed. A change is stored with its transaction, and a socket is only woken to read it.

mod hub;
mod socket;

use axum::routing::get;
use matchlock_api::pushes::{PATH, Push};
use matchlock_protocol::admission::PlayerId;

pub use self::hub::Hub;
use crate::context::Tx;
use crate::problem::Result;
use crate::service::Service;

pub const SERVICE: Service = Service {
    name: "pushes",
    migrations: &[include_str!("pushes/1.sql")],
    routes: |routes| routes.plain(PATH, get(socket::open)),
    records: &[],
    sweep: |_| Ok(()),
};

#[derive(Clone, Copy)]
pub enum Topic {
    Account,
    Profile,
    Activity,
    History,
    Storage,
}

pub fn notify(tx: &Tx, player: PlayerId, topic: Topic) -> Result {
    let topic = match topic {
        Topic::Account => "account",
        Topic::Profile => "profile",
        Topic::Activity => "activity",
        Topic::History => "history",
        Topic::Storage => "storage",
    };
    tx.run(
        "INSERT INTO pushes VALUES (?1, ?2, (SELECT coalesce(max(sequence), 0) + 1 FROM pushes WHERE player = ?1))
         ON CONFLICT (player, topic) DO UPDATE SET sequence = excluded.sequence",
        &[&player, &topic],
    )?;
    wake(tx, player);
    Ok(())
}

/// Has the player's sockets look for news, and check that their sessions still stand.
pub fn wake(tx: &Tx, player: PlayerId) {
    tx.afterwards(move |context| context.hub.wake(player));
}

/// The last of each topic, oldest first.
fn latest(tx: &Tx, player: PlayerId) -> Result<Vec<Push>> {
    let rows =
        tx.all("SELECT sequence, topic FROM pushes WHERE player = ?1 ORDER BY sequence", &[&player])?;
    Ok(rows.into_iter().map(|(sequence, topic)| Push { sequence, topic }).collect())
}
