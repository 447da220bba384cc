//! Binds each [`Call`] to the function that answers it.

use std::sync::Arc;

use axum::Router;
use axum::extract::{RawPathParams, Request};
use axum::http::Uri;
use axum::response::Response;
use axum::routing::{MethodFilter, MethodRouter, on};
use futures_util::future::BoxFuture;
use matchlock_api::analytics::SendEvents;
use matchlock_api::{Call, Method, Route, routes};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::ask::Caller;
use super::{Ask, Format, social};
use crate::context::{Context, Tx, Work};
use crate::economy::IdempotencyKey;
use crate::operators::Deed;
use crate::problem::{Problem, Result};

type Answer = BoxFuture<'static, Result<Value>>;
type Handler = dyn Fn(Ask, Fields) -> Result<Answer> + Send + Sync;

#[derive(Default)]
pub struct Routes {
    router: Router<Arc<Context>>,
    pub(super) bound: Vec<Bound>,
}

/// A route with its function.
#[derive(Clone)]
pub(super) struct Bound {
    pub route: Route,
    handler: Arc<Handler>,
}

/// The names in a path's braces, with their values.
pub(super) type Parameters = Vec<(String, String)>;

/// Those of the path, and of the body or else the query.
struct Fields {
    values: Map<String, Value>,
    key: Option<IdempotencyKey>,
}

impl Routes {
    /// The token's check, `answer` and any entry in the audit log are one transaction, which with GET only reads.
    pub fn add<Who: Caller + 'static, C: Call>(&mut self, answer: fn(&Tx, &Who, &C) -> Result<C::Reply>) {
        const { assert!(Who::ACCESS as u8 == C::ROUTE.access as u8, "the route takes another kind of caller") };
        self.bind(
            C::ROUTE,
            Arc::new(move |ask, Fields { values, key }| {
                let (context, (ask, call)) = (ask.context.clone(), understand::<C>(ask, values)?);
                Ok(transact(
                    context,
                    C::ROUTE.method,
                    Box::new(move |tx| {
                        let who = ask.who::<Who>(tx)?;
                        let reply = || {
                            let reply = answer(tx, &who, &call)?;
                            ask.audit(tx)?;
                            serde_json::to_value(reply).map_err(Problem::internal)
                        };
                        key.as_ref().map_or_else(reply, |key| key.once(tx, who.player(), &reply))
                    }),
                ))
            }),
        );
    }

    /// For an answer that also waits for something besides the database. It must ask [`Ask::who`] itself, and
    /// should call [`Ask::audit`] along with an operator's change.
    pub fn add_task<C: Call, Task>(&mut self, answer: fn(Arc<Ask>, C) -> Task)
    where
        Task: Future<Output = Result<C::Reply>> + Send + 'static,
    {
        const { assert!(!C::ROUTE.is_keyed, "a key must be stored along with the change") };
        self.bind(
            C::ROUTE,
            Arc::new(move |ask, fields| {
                let (ask, call) = understand::<C>(ask, fields.values)?;
                let task = answer(ask.clone(), call);
                let reply = Box::pin(async { serde_json::to_value(task.await?).map_err(Problem::internal) });
                Ok(audited(ask, reply))
            }),
        );
    }

    /// For a route that is not a [`Call`].
    pub fn plain(&mut self, path: &str, handler: MethodRouter<Arc<Context>>) {
        self.router = std::mem::take(&mut self.router).route(path, handler);
    }

    pub fn finish(self, context: &Arc<Context>) -> Router {
        let unbound = routes().find(|route| self.bound.iter().all(|bound| bound.route != **route));
        assert_eq!(unbound, None, "every route in the table needs a function");
        self.router.with_state(context.clone())
    }

    fn bind(&mut self, route: Route, handler: Arc<Handler>) {
        let filter = match route.method {
            Method::Get => MethodFilter::GET,
            Method::Post => MethodFilter::POST,
            Method::Put => MethodFilter::PUT,
            Method::Delete => MethodFilter::DELETE,
        };
        let bound = Bound { route, handler };
        self.bound.push(bound.clone());
        self.plain(route.path, on(filter, move |ask, path, request| bound.respond(ask, path, request)));
    }
}

impl Bound {
    async fn respond(self, ask: Ask, path: RawPathParams, request: Request) -> Result<Response> {
        let (route, (head, mut body)) = (&self.route, request.into_parts());
        let ask = ask.screened(route)?;
        ask.count_guess(route).await?;
        let parameters = path.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        if route.name == SendEvents::ROUTE.name {
            body = ask.context.intake.screen(body).await?;
        } else if let Some(bus) = social::bus_for(&ask.context, route) {
            let bytes = Format::bytes_of(body, route.max_bytes).await?;
            match social::pass_on(bus, &ask, route, (&head, &parameters, &bytes)).await? {
                Some(response) => return Ok(response),
                None => body = bytes.into(),
            }
        }
        self.answer(ask, parameters, Request::from_parts(head, body)).await
    }

    /// For a request that has been screened, on this node or another.
    pub async fn answer(&self, mut ask: Ask, path: Parameters, request: Request) -> Result<Response> {
        let (Self { route, handler }, (head, body)) = (self, request.into_parts());
        let mut values = query_of(&head.uri)?;
        if route.is_per_game {
            ask.choose_game(values.get("game").and_then(Value::as_str))?;
        }
        if route.method.has_body() {
            values = Format::receive(&head.headers, body, route.max_bytes).await?;
        }
        values.extend(path.into_iter().map(|(name, value)| (name, value.into())));
        let read_key = || IdempotencyKey::read(&head.headers, route.name, ask.game.name, &values);
        let key = route.is_keyed.then(read_key).transpose()?;
        ask.key = (route.is_resendable && IdempotencyKey::is_in(&head.headers)).then(read_key).transpose()?;

        let reply = handler(ask, Fields { values, key })?.await?;
        Format::of_reply(&head.headers).respond(&reply)
    }
}

pub fn query_of(uri: &Uri) -> Result<Map<String, Value>> {
    let query: Vec<(String, String)> =
        serde_urlencoded::from_str(uri.query().unwrap_or_default()).map_err(Problem::malformed)?;
    // A form sends its blank fields too.
    let filled = query.into_iter().filter(|(_, value)| !value.is_empty());
    Ok(filled.map(|(name, value)| (name, value.into())).collect())
}

pub fn parse<T: DeserializeOwned>(method: Method, values: Map<String, Value>) -> Result<T> {
    if method.has_body() { Format::typed(values) } else { parse_query(values) }
}

/// The audit log gets the call as it was understood, so no field that the route ignores can crowd out the others.
fn understand<C: Call>(mut ask: Ask, values: Map<String, Value>) -> Result<(Arc<Ask>, C)> {
    let call = parse_call::<C>(values)?;
    if const { C::ROUTE.is_audited() }
        && let Value::Object(fields) = serde_json::to_value(&call).map_err(Problem::internal)?
    {
        ask.deed = Deed::of(&C::ROUTE, C::ROUTE.name, ask.game.name, &fields);
    }
    Ok((Arc::new(ask), call))
}

/// It is compiled with only the one reader that the route needs.
fn parse_call<C: Call>(values: Map<String, Value>) -> Result<C> {
    if const { matches!(C::ROUTE.method, Method::Post | Method::Put) } {
        return Format::typed(values);
    }
    parse_query(values)
}

fn parse_query<T: DeserializeOwned>(values: Map<String, Value>) -> Result<T> {
    // In a query all is text, which this reader turns into numbers and booleans where they are wanted.
    let query = serde_urlencoded::to_string(values).map_err(Problem::internal)?;
    let reader = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(reader)
        .map_err(|cause| Problem::malformed(format!("the query is not what this route takes: {cause}")))
}

fn audited(ask: Arc<Ask>, answer: Answer) -> Answer {
    Box::pin(async move {
        let reply = answer.await?;
        ask.audit_at_last().await.map(|()| reply)
    })
}

/// It takes a box, so that it is compiled once for all routes.
fn transact(context: Arc<Context>, method: Method, work: Box<Work<Value>>) -> Answer {
    Box::pin(async move {
        if method == Method::Get { context.read(work).await } else { context.write(work).await }
    })
}
