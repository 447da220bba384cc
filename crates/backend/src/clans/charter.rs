//! Founding, changing and disbanding a clan.

use matchlock_api::Done;
use matchlock_api::clans::{
    self, Admission, ChangeClan, CreateClan, DisbandClan, Membership, RemoveClan, Role,
};
use matchlock_protocol::admission::PlayerId;
use matchlock_store::Json;

use super::{Clan, joining, listing};
use crate::context::Tx;
use crate::http::{Admin, Entrant, Routes};
use crate::inbox::Event;
use crate::problem::{Problem, Result};
use crate::{chat, random, text};

pub const LONGEST_NAME: usize = 48;
const LONGEST_DESCRIPTION: usize = 1_000;
const MOST_LINES: usize = 20;

pub fn routes(routes: &mut Routes) {
    routes.add(create);
    routes.add(change);
    routes.add(|tx, me: &Entrant, DisbandClan { id }| {
        disband(tx, &Clan::run_by(tx, id, me.id, Role::Leader)?, Some(me.id))?;
        listing::membership(tx, me)
    });
    routes.add(|tx, _: &Admin, RemoveClan { id }| disband(tx, &Clan::find(tx, id)?, None).map(|()| Done {}));
}

fn create(tx: &Tx, me: &Entrant, call: &CreateClan) -> Result<clans::Clan> {
    chat::check_not_muted(tx, me.id)?;
    // It is drawn at random, so that no later clan has it, and with it this one's messages.
    let id = (random::number()? >> 11).cast_signed();
    let (name, description) = (name(tx, id, &call.name)?, description(tx, call.description.as_deref())?);
    let (admission, size_limit) =
        (call.admission.unwrap_or(Admission::Open), size_limit(tx, call.size_limit, 1)?);
    joining::check_clanless(tx, me.id, "you are")?;
    tx.run(
        "INSERT INTO clans VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        &[
            &id,
            &name,
            &text::fold_name(&name),
            &description.unwrap_or_default(),
            &Json(admission),
            &size_limit,
            &tx.now,
        ],
    )?;
    Clan::load(tx, id)?.admit(tx, me.id, Role::Leader)?;
    listing::describe(tx, me, Clan::load(tx, id)?)
}

fn change(tx: &Tx, me: &Entrant, call: &ChangeClan) -> Result<Membership> {
    let clan = Clan::run_by(tx, &call.id, me.id, Role::Leader)?;
    if call.name.is_some() || call.description.is_some() {
        chat::check_not_muted(tx, me.id)?;
    }
    let name = call.name.as_deref().map(|typed| name(tx, clan.id, typed)).transpose()?;
    let description = description(tx, call.description.as_deref())?;
    let size_limit = size_limit(tx, call.size_limit, clan.summary.member_count)?;
    tx.run(
        "UPDATE clans SET name = coalesce(?2, name), folded_name = coalesce(?3, folded_name),
            description = coalesce(?4, description), admission = coalesce(?5, admission),
            size_limit = coalesce(?6, size_limit)
         WHERE id = ?1",
        &[
            &clan.id,
            &name,
            &name.as_deref().map(text::fold_name),
            &description,
            &call.admission.map(Json),
            &size_limit,
        ],
    )?;
    clan.touch(tx, Role::Member)?;
    listing::membership(tx, me)
}

fn disband(tx: &Tx, clan: &Clan, by: Option<PlayerId>) -> Result {
    let others = clan.members.iter().map(|member| member.player).filter(|&player| Some(player) != by);
    others.into_iter().try_for_each(|player| clan.tell(tx, player, Event::Disbanded))?;
    clan.delete(tx)
}

fn name(tx: &Tx, id: i64, typed: &str) -> Result<String> {
    let name = text::name("a clan's name", typed, LONGEST_NAME)?;
    chat::check_clean(tx, "a clan's name", &name)?;
    if tx
        .exists("SELECT 1 FROM clans WHERE folded_name = ?1 AND id <> ?2", &[&text::fold_name(&name), &id])?
    {
        return Err(Problem::conflict("another clan has that name").code("name_taken"));
    }
    Ok(name)
}

fn description(tx: &Tx, typed: Option<&str>) -> Result<Option<String>> {
    let Some(typed) = typed else { return Ok(None) };
    let description =
        text::prose("a description", typed, LONGEST_DESCRIPTION, MOST_LINES)?.unwrap_or_default();
    chat::check_clean(tx, "a description", &description).map(|()| Some(description))
}

fn size_limit(tx: &Tx, limit: Option<u32>, members: u32) -> Result<Option<u32>> {
    let most = tx.context.catalog.clan_size();
    let least = members.min(most);
    match limit.is_none_or(|limit| (least..=most).contains(&limit)) {
        true => Ok(limit),
        false => Err(Problem::invalid(format!("give a size limit from {least} to {most}"))),
    }
}
