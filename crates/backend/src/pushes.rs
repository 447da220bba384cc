//! Tells players what has changed. A change is stored with its transaction, and a socket is only woken to read it.

mod hub;
mod mailbox;
mod socket;

use std::sync::Arc;

use axum::routing::get;
use matchlock_api::pushes::{PATH, Push};
use matchlock_protocol::admission::PlayerId;

pub use self::hub::Hub;
pub use self::mailbox::Parcel;
use crate::context::{Context, Tx};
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
    Clan,
    Chat,
    Friends,
    Inbox,
}

impl Topic {
    fn name(self) -> &'static str {
        match self {
            Self::Account => "account",
            Self::Profile => "profile",
            Self::Activity => "activity",
            Self::History => "history",
            Self::Storage => "storage",
            Self::Clan => "clan",
            Self::Chat => "chat",
            Self::Friends => "friends",
            Self::Inbox => "inbox",
        }
    }
}

pub fn notify(tx: &Tx, player: PlayerId, topic: Topic) -> Result {
    tx.run(
        "INSERT INTO pushes VALUES (?1, ?2, (SELECT coalesce(max(sequence), 0) + 1 FROM pushes WHERE player = ?1))
         ON CONFLICT (player, topic) DO UPDATE SET sequence = excluded.sequence",
        &[&player, &topic.name()],
    )?;
    wake(tx, player);
    Ok(())
}

/// Has the player's sockets look for news, and check that their sessions still stand.
pub fn wake(tx: &Tx, player: PlayerId) {
    tx.afterwards(move |context| context.hub.wake(player));
}

/// A push that is stored nowhere, and so reaches only the sockets that are open.
pub fn passing(topic: &str) -> Arc<Parcel> {
    Parcel::new(Push { topic: topic.to_owned(), ..Push::default() })
}

pub fn tell_everyone(tx: &Tx, topic: &'static str) {
    tx.afterwards(move |context| tell_everyone_now(context, passing(topic)));
}

pub fn tell_everyone_now(context: &Arc<Context>, parcel: Arc<Parcel>) {
    let (runtime, listeners, context) = (&context.runtime, context.hub.everyone(), context.clone());
    runtime.spawn_blocking(move || context.hub.post(&listeners, &parcel));
}

/// The last of each topic, oldest first.
fn latest(tx: &Tx, player: PlayerId) -> Result<Vec<(i64, String)>> {
    Ok(tx.all("SELECT sequence, topic FROM pushes WHERE player = ?1 ORDER BY sequence", &[&player])?)
}
