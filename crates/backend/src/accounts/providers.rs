//! Signing in with an identity that a provider vouches for. The provider is asked between transactions.

use std::sync::Arc;

use matchlock_api::accounts::{
    Account, LinkProvider, LinkedProvider, SignInByProvider, Tokens, UnlinkProvider,
};
use matchlock_protocol::admission::PlayerId;

use super::{names, sessions};
use crate::clock::Time;
use crate::context::Tx;
use crate::http::{Ask, Player, Routes};
use crate::problem::{Problem, Result};
use crate::studio::Provider;
use crate::text;

pub fn routes(routes: &mut Routes) {
    routes.add_task(sign_in);
    routes.add_task(link);
    routes.add(unlink);
}

pub fn list(tx: &Tx, player: PlayerId) -> Result<Vec<LinkedProvider>> {
    let sql = "SELECT provider, linked FROM identities WHERE player = ?1 ORDER BY provider";
    let describe = |(provider, linked): (_, Time)| LinkedProvider { provider, linked_at: linked.seconds() };
    Ok(tx.all(sql, &[&player])?.into_iter().map(describe).collect())
}

pub fn subject(tx: &Tx, player: PlayerId, provider: &str) -> Result<Option<String>> {
    Ok(tx
        .first("SELECT subject FROM identities WHERE player = ?1 AND provider = ?2", &[&player, &provider])?)
}

pub fn unlink_all(tx: &Tx, player: PlayerId) -> Result {
    Ok(tx.run("DELETE FROM identities WHERE player = ?1", &[&player]).map(drop)?)
}

/// Marks the sessions that began with a provider, as a device's number marks its own.
fn number(provider: &str) -> i64 {
    i64::from_le_bytes(blake3::derive_key("matchlock 1 provider", provider.as_bytes()).as_chunks().0[0])
}

fn find(ask: &Ask, name: &str) -> Result<Arc<Provider>> {
    text::choose("provider", Some(name), &ask.context.settings.logic.providers, |it| &it.name).cloned()
}

fn owner(tx: &Tx, provider: &str, subject: &str) -> Result<Option<PlayerId>> {
    Ok(tx.first(
        "SELECT player FROM identities WHERE provider = ?1 AND subject = ?2",
        &[&provider, &subject],
    )?)
}

fn give(tx: &Tx, player: PlayerId, provider: &str, subject: &str) -> Result {
    let sql = "INSERT INTO identities VALUES (?1, ?2, ?3, ?4)";
    Ok(tx.run(sql, &[&provider, &subject, &player, &tx.now]).map(drop)?)
}

async fn sign_in(ask: Arc<Ask>, call: SignInByProvider) -> Result<Tokens> {
    let (context, provider) = (ask.context.clone(), find(&ask, &call.provider)?);
    let identity = provider.identify(call.credential).await?;
    let work = move |tx: &Tx| {
        let origin = Some(number(&provider.name));
        if let Some(player) = owner(tx, &provider.name, &identity.subject)? {
            return sessions::begin(tx, player, origin);
        }
        let name = call
            .name
            .as_deref()
            .or(identity.name.as_deref().filter(|&name| names::vet(tx, Some(name)).is_ok()));
        let player = super::create(tx, &ask.who(tx)?, name, call.invitation.as_deref())?;
        give(tx, player, &provider.name, &identity.subject)?;
        sessions::begin_first(tx, player, origin)
    };
    context.write(work).await
}

async fn link(ask: Arc<Ask>, call: LinkProvider) -> Result<Account> {
    let (context, asker) = (ask.context.clone(), ask.clone());
    context.read(move |tx| asker.who::<Player>(tx)).await?;
    let provider = find(&ask, &call.provider)?;
    let identity = provider.identify(call.credential).await?;
    let work = move |tx: &Tx| {
        let (me, name) = (ask.who::<Player>(tx)?, &provider.name);
        match owner(tx, name, &identity.subject)? {
            Some(owner) if owner == me.id => {}
            Some(_) => {
                let detail =
                    format!("that {name} account belongs to another player: sign in with it to play as them");
                return Err(Problem::conflict(detail).code("identity_taken"));
            }
            None if subject(tx, me.id, name)?.is_some() => {
                let detail = format!("another {name} account is linked to this one: unlink it first");
                return Err(Problem::conflict(detail).code("provider_linked"));
            }
            None => give(tx, me.id, name, &identity.subject)?,
        }
        super::changed(tx, &me)
    };
    context.write(work).await
}

/// One that the server no longer has can be unlinked too.
fn unlink(tx: &Tx, me: &Player, UnlinkProvider { provider }: &UnlinkProvider) -> Result<Account> {
    let provider = provider.trim().to_ascii_lowercase();
    if tx.run("DELETE FROM identities WHERE player = ?1 AND provider = ?2", &[&me.id, &provider])? == 0 {
        return Err(Problem::missing("this account has not linked that provider"));
    }
    super::check_way_in(tx, me, "provider")?;
    sessions::end_on_device(tx, me.id, number(&provider))?;
    super::changed(tx, me)
}
