//! Channels and their messages.
//!
//! A message takes its channel's next number in the transaction that stores it. So numbers become visible in order,
//! whatever the clock says, and pages, unread counts and pushes all go by them.

mod access;
pub mod blocks;
mod channels;
mod delivery;
mod filter;
mod history;
mod members;
mod moderation;
mod name;
mod retention;
mod sending;

pub use self::delivery::{Feeds, audit, deliver, deliver_again};
pub use self::filter::{Filter, check_clean};
pub use self::history::quote;
pub use self::members::{close, expel, forget, join, part, public_channels};
pub use self::moderation::{check_not_muted, mute_of};
pub use self::name::Name;
pub use self::retention::expire;
use crate::service::Service;

pub const SERVICE: Service = Service {
    name: "chat",
    migrations: &[include_str!("chat/1.sql")],
    routes: |routes| {
        channels::routes(routes);
        moderation::routes(routes);
        routes.add(history::list);
        routes.add(sending::send);
    },
    records: &[
        ("channels", "SELECT channel, read FROM chat_members WHERE player = ?1"),
        ("messages", "SELECT channel, sent, text FROM messages WHERE player = ?1 ORDER BY sent"),
        ("blocks", "SELECT CAST(other AS TEXT) AS other, made FROM blocks WHERE player = ?1"),
        ("mutes", "SELECT reason, ends FROM mutes WHERE player = ?1"),
    ],
    sweep: |tx| Ok(tx.run("DELETE FROM mutes WHERE ends < ?1", &[&tx.now]).map(drop)?),
};
