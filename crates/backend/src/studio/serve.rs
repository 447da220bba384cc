//! Answers a request for one of the studio's routes.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Path, Request};
use axum::http::{self, HeaderMap, StatusCode};
use axum::response::Response;
use axum::routing::get;
use matchlock_api::studio::{self, Outline};
use matchlock_api::{Access, Method};
use matchlock_protocol::admission::PlayerId;
use serde_json::{Map, Value};

use super::player::Power;
use super::route::{Bound, Handler};
use super::{Player, Refusal, Requester, guarded};
use crate::context::{Context, Tx};
use crate::economy::IdempotencyKey;
use crate::http::{Ask, Entrant, Format, Routes, query_of};
use crate::operators::Deed;
use crate::problem::{Problem, Result};
use crate::{accounts, text};

const MAX_REPLY_BYTES: usize = 128 << 10;

/// A request whose route has been found.
struct Errand {
    ask: Ask,
    route: Arc<Bound>,
    /// The player in the path of the admin's request.
    subject: Option<String>,
    key: Option<IdempotencyKey>,
}

pub fn routes(routes: &mut Routes) {
    for access in [Access::Player, Access::Admin] {
        routes.plain(studio::route(Method::Post, access).path, get(respond).post(respond));
    }
}

async fn respond(
    ask: Ask,
    Path(mut path): Path<HashMap<String, String>>,
    request: Request,
) -> Result<Response> {
    let ((head, body), subject) = (request.into_parts(), path.remove("id"));
    let method = if head.method == http::Method::POST { Method::Post } else { Method::Get };
    let mut form = studio::route(method, if subject.is_some() { Access::Admin } else { Access::Player });
    form.is_keyed &= IdempotencyKey::is_in(&head.headers);
    let mut ask = ask.screened(&form)?;
    let route = find(&ask.context, &path["name"], method, form.access)?;

    let mut fields = query_of(&head.uri)?;
    ask.choose_game(fields.remove("game").as_ref().and_then(Value::as_str))?;
    if method.has_body() {
        fields = Format::receive(&head.headers, body, form.max_bytes).await?;
    }
    if let Some(id) = &subject {
        let noted =
            Map::from_iter([("id".into(), id.clone().into()), ("body".into(), fields.clone().into())]);
        ask.deed = Deed::of(&form, &format!("Studio {}", route.outline.name), ask.game.name, &noted);
    }
    let mut errand = Errand { ask, route, subject, key: None };
    errand.key = form.is_keyed.then(|| errand.read_key(&head.headers, &fields)).transpose()?;
    Format::of_reply(&head.headers).respond(&Arc::new(errand).run(fields).await?)
}

fn find(context: &Context, name: &str, method: Method, access: Access) -> Result<Arc<Bound>> {
    let routes = context.settings.logic.routes.iter();
    let mut named = routes.filter(|it| it.outline.name == name && it.outline.access == access).peekable();
    if named.peek().is_none() {
        return Err(Problem::missing(format!("this server has no route `{}` here", text::excerpt(name))));
    }
    named.find(|it| it.outline.method == method).cloned().ok_or_else(|| {
        Problem::new(StatusCode::METHOD_NOT_ALLOWED, format!("this path does not take {}", method.as_str()))
    })
}

fn refused(refusal: Refusal) -> Problem {
    refusal.into_problem(StatusCode::CONFLICT, None)
}

impl Errand {
    fn read_key(&self, headers: &HeaderMap, fields: &Map<String, Value>) -> Result<IdempotencyKey> {
        let whole =
            [("id".to_owned(), self.subject.clone().into()), ("body".to_owned(), fields.clone().into())];
        IdempotencyKey::read(headers, &self.route.outline.path(), self.ask.game.name, &Map::from_iter(whole))
    }

    fn what(&self) -> String {
        format!("the route `{}`", self.route.outline.name)
    }

    fn entrant(&self, tx: &Tx) -> Result<Entrant> {
        match &self.subject {
            Some(id) if self.route.outline.method == Method::Get => Entrant::find(tx, id, &self.ask.game),
            Some(id) => Entrant::enrol(tx, accounts::find(tx, id)?, &self.ask.game),
            None => self.ask.who(tx),
        }
    }

    /// Whose idempotency keys it uses: `None` for the admin's.
    fn key_holder(&self, player: PlayerId) -> Option<PlayerId> {
        self.subject.is_none().then_some(player)
    }

    async fn run(self: Arc<Self>, fields: Map<String, Value>) -> Result<Value> {
        let begun =
            guarded(&self.what(), || (self.route.begin)(fields).map_err(Refusal::of)).map_err(refused)?;
        let (context, game, is_test) =
            (self.ask.context.clone(), self.ask.game.rules.to_owned(), self.ask.game.is_test());
        let key = self.key.as_ref().map(|key| key.text().to_owned());
        let handler = match &self.route.lane {
            // No code of the studio's sees the requester, so the token's check can share the handler's transaction.
            None => begun(Requester { player_id: String::new(), game, is_test, key }).await,
            Some(lane) => {
                let errand = self.clone();
                let (player, earlier) = context.read(move |tx| errand.look(tx)).await?;
                if let Some(reply) = earlier {
                    return Ok(reply);
                }
                let requester = Requester { player_id: player.to_string(), game, is_test, key };
                lane.run(Box::pin(async move { begun(requester).await })).await
            }
        };
        let (handler, Outline { method, .. }) = (handler.map_err(refused)?, self.route.outline.clone());
        match method {
            Method::Get => context.read(move |tx| self.answer(tx, &handler, Power::Read)).await,
            _ => context.write(move |tx| self.answer(tx, &handler, Power::Write)).await,
        }
    }

    /// Whom it is for, and the reply that its key has had. Neither a stranger nor a repeat reaches another system.
    fn look(&self, tx: &Tx) -> Result<(PlayerId, Option<Value>)> {
        let player = self.entrant(tx)?.id;
        let earlier = self.key.as_ref().map(|key| key.earlier_reply(tx, self.key_holder(player)));
        Ok((player, earlier.transpose()?.flatten()))
    }

    fn answer(&self, tx: &Tx, handler: &Handler, power: Power) -> Result<Value> {
        let who = self.entrant(tx)?;
        let reply = || {
            let reply = guarded(&self.what(), || handler(&Player::new(tx, &who, power))).map_err(refused)?;
            self.ask.audit(tx)?;
            let too_long =
                || Problem::internal(format!("{} replied with over {MAX_REPLY_BYTES} bytes", self.what()));
            (reply.to_string().len() <= MAX_REPLY_BYTES).then_some(reply).ok_or_else(too_long)
        };
        self.key.as_ref().map_or_else(reply, |key| key.once(tx, self.key_holder(who.id), &reply))
    }
}
