//! What an operator can do about chat.

use matchlock_api::Done;
use matchlock_api::admin::Ban;
use matchlock_api::chat::{DeleteMessage, InspectChannels, InspectMessages, LiftMute, MutePlayer};
use matchlock_protocol::admission::PlayerId;

use super::{Name, channels, history};
use crate::accounts::{self, Sanction};
use crate::cluster::{self, News};
use crate::context::Tx;
use crate::http::{Admin, Routes};
use crate::paging::Page;
use crate::problem::Result;
use crate::pushes::{self, Topic};

const MUTE: Sanction = Sanction { table: "mutes", state: "muted" };

pub fn routes(routes: &mut Routes) {
    routes.add(|tx, by: &Admin, MutePlayer { id, reason, seconds }| {
        pushes::notify(tx, MUTE.impose(tx, by, id, reason, *seconds)?, Topic::Chat).map(|()| Done {})
    });
    routes.add(|tx, by: &Admin, LiftMute { id }| {
        pushes::notify(tx, MUTE.lift(tx, by, id)?, Topic::Chat).map(|()| Done {})
    });
    routes.add(|tx, _: &Admin, InspectChannels { id }| channels::list(tx, accounts::find(tx, id)?));
    routes.add(|tx, _: &Admin, InspectMessages { channel, after, limit, cursor }| {
        history::page(tx, &Name::parse(channel, None)?, None, after, Page::new(*limit, cursor)?)
    });
    routes.add(delete);
}

pub fn mute_of(tx: &Tx, player: PlayerId) -> Result<Option<Ban>> {
    MUTE.of(tx, player)
}

pub fn check_not_muted(tx: &Tx, player: PlayerId) -> Result {
    MUTE.check(tx, player)
}

/// Its row stays, so that a client which sends it again does not bring it back.
fn delete(tx: &Tx, _: &Admin, DeleteMessage { channel, id }: &DeleteMessage) -> Result<Done> {
    let channel = Name::parse(channel, None)?;
    let number = history::one(tx, &channel, history::number(id)?)?.number;
    tx.run(
        "UPDATE messages SET text = NULL, phrase = NULL, unfiltered = NULL WHERE channel = ?1 AND number = ?2",
        &[&channel, &number],
    )?;
    cluster::proclaim(tx, News::MessageDeleted { channel, number }).map(|()| Done {})
}
