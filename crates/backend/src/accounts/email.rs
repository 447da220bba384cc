//! Signing in with an email address and a password. Hashing is slow, so it is done between transactions.

use std::sync::Arc;

use matchlock_api::Done;
use matchlock_api::accounts::{
    Account, LinkEmail, Register, RequestReset, ResendVerification, ResetPassword, SignInByEmail, Tokens,
    VerifyEmail,
};
use matchlock_protocol::admission::PlayerId;

use super::codes::{self, Purpose};
use super::{devices, mail, passwords, sessions};
use crate::context::Tx;
use crate::http::{Anyone, Ask, Player, Routes};
use crate::problem::{Problem, Result};
use crate::pushes::{self, Topic};

#[derive(Clone, PartialEq)]
pub struct Email {
    player: PlayerId,
    pub address: String,
    /// Its hash.
    password: String,
    pub is_verified: bool,
}

pub fn routes(routes: &mut Routes) {
    routes.add_task(register);
    routes.add_task(sign_in);
    routes.add_task(link);
    routes.add_task(resend);
    routes.add(verify);
    routes.add(request_reset);
    routes.add_task(reset);
}

pub fn of(tx: &Tx, player: PlayerId) -> Result<Option<Email>> {
    let row = tx.first("SELECT address, password, is_verified FROM emails WHERE player = ?1", &[&player])?;
    Ok(row.map(|(address, password, is_verified)| Email { player, address, password, is_verified }))
}

pub fn owner(tx: &Tx, address: &str) -> Result<Option<PlayerId>> {
    Ok(tx.first("SELECT player FROM emails WHERE address = ?1", &[&address])?)
}

fn at(tx: &Tx, address: &str) -> Result<Option<Email>> {
    owner(tx, address)?.map_or(Ok(None), |player| of(tx, player))
}

fn wrong_credentials() -> Problem {
    Problem::unauthorized("the email address or the password is wrong").code("wrong_credentials")
}

/// Codes that were mailed to an earlier address stop working.
fn set(tx: &Tx, ask: &Ask, player: PlayerId, address: &str, password: &str) -> Result {
    let existing = at(tx, address)?;
    if existing.as_ref().is_some_and(|email| email.player != player) {
        return Err(Problem::conflict("that email address has an account: sign in, or reset its password"));
    }
    codes::withdraw(tx, player, Purpose::Reset)?;
    if existing.is_some() {
        return Ok(tx
            .run("UPDATE emails SET password = ?2 WHERE player = ?1", &[&player, &password])
            .map(drop)?);
    }
    codes::withdraw(tx, player, Purpose::Verification)?;
    tx.run("DELETE FROM emails WHERE player = ?1", &[&player])?;
    tx.run("INSERT INTO emails VALUES (?1, ?2, ?3, FALSE)", &[&player, &address, &password])?;
    if tx.settings().mailer.is_some() && mail::admit(tx, ask.subscriber, address).is_ok() {
        mail::send_code(tx, player, address, Purpose::Verification)?;
    }
    Ok(())
}

async fn register(ask: Arc<Ask>, call: Register) -> Result<Tokens> {
    let (context, address) = (ask.context.clone(), mail::address(&call.email)?);
    let password = passwords::hash(&context, call.password).await?;
    let work = move |tx: &Tx| {
        let player = super::create(tx, &ask.who(tx)?, call.name.as_deref(), call.invitation.as_deref())?;
        set(tx, &ask, player, &address, &password)?;
        sessions::begin_first(tx, player, None)
    };
    context.write(work).await
}

async fn sign_in(ask: Arc<Ask>, call: SignInByEmail) -> Result<Tokens> {
    let (context, address) = (&ask.context, mail::address(&call.email)?);
    if ask.subscriber.is_some() {
        let address = address.clone();
        context.write(move |tx| tx.context.limits.passwords.admit(tx, &address)).await?;
    }
    let email = context.read(move |tx| at(tx, &address)).await?;
    let is_right =
        passwords::matches(context, call.password, email.as_ref().map(|it| it.password.clone())).await?;
    let email = email.filter(|_| is_right).ok_or_else(wrong_credentials)?;
    let work = move |tx: &Tx| match of(tx, email.player)? {
        Some(now) if now.password == email.password => sessions::begin(tx, email.player, None),
        _ => Err(wrong_credentials()),
    };
    context.write(work).await
}

async fn link(ask: Arc<Ask>, call: LinkEmail) -> Result<Account> {
    let (context, asker) = (ask.context.clone(), ask.clone());
    let old = context.read(move |tx| Ok(of(tx, asker.who::<Player>(tx)?.id)?.map(|it| it.password))).await?;
    let address = mail::address(&call.email)?;
    if old.is_some()
        && !passwords::matches(&context, call.current_password.unwrap_or_default(), old.clone()).await?
    {
        return Err(Problem::forbidden("the current password is wrong").code("wrong_credentials"));
    }
    let password = passwords::hash(&context, call.password).await?;
    let work = move |tx: &Tx| {
        let me = ask.who::<Player>(tx)?;
        if of(tx, me.id)?.map(|it| it.password) != old {
            return Err(Problem::conflict("the password was changed in the meantime"));
        }
        set(tx, &ask, me.id, &address, &password)?;
        if old.is_some() {
            sessions::end_others(tx, me.session)?;
        }
        super::changed(tx, &me)
    };
    context.write(work).await
}

async fn resend(ask: Arc<Ask>, _: ResendVerification) -> Result<Done> {
    let context = ask.context.clone();
    let work = move |tx: &Tx| {
        let email = of(tx, ask.who::<Player>(tx)?.id)?.filter(|email| !email.is_verified);
        let email = email.ok_or_else(|| Problem::conflict("this account has no email address to verify"))?;
        mail::admit(tx, ask.subscriber, &email.address)?;
        mail::send_code(tx, email.player, &email.address, Purpose::Verification).map(|()| Done {})
    };
    context.write(work).await
}

fn verify(tx: &Tx, _: &Anyone, VerifyEmail { code }: &VerifyEmail) -> Result<Done> {
    let player = codes::redeem(tx, code, Purpose::Verification)?;
    tx.run("UPDATE emails SET is_verified = TRUE WHERE player = ?1", &[&player])?;
    pushes::notify(tx, player, Topic::Account).map(|()| Done {})
}

fn request_reset(tx: &Tx, from: &Anyone, RequestReset { email }: &RequestReset) -> Result<Done> {
    let address = mail::address(email)?;
    mail::admit(tx, from.subscriber, &address)?;
    if let Some(email) = at(tx, &address)? {
        mail::send_code(tx, email.player, &address, Purpose::Reset)?;
    }
    Ok(Done {})
}

async fn reset(ask: Arc<Ask>, ResetPassword { code, password }: ResetPassword) -> Result<Tokens> {
    let typed = code.clone();
    ask.context.read(move |tx| codes::owner(tx, &typed, Purpose::Reset)).await?;
    let password = passwords::hash(&ask.context, password).await?;
    let work = move |tx: &Tx| {
        let player = codes::redeem(tx, &code, Purpose::Reset)?;
        tx.run(
            "UPDATE emails SET password = ?2, is_verified = TRUE WHERE player = ?1",
            &[&player, &password],
        )?;
        devices::lock_out(tx, player)?;
        sessions::begin(tx, player, None)
    };
    ask.context.write(work).await
}
