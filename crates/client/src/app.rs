//! From the lobby to a match and back.

mod content;
mod platform;

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Game, Outcome, Schema};
use matchlock_protocol::admission::{Admission, TICKETS_PATH, TicketRequest};
use matchlock_protocol::message::Welcome;
use matchlock_wire::SchemaError;
use serde::Serialize;

pub use self::content::Content;
pub use self::platform::{Platform, Request, Response};
use crate::{Client, Status};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

/// How often an app that is outside a match looks for a response.
const IDLE_INTERVAL: Duration = Duration::from_millis(10);

/// What to show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "screen", rename_all = "snake_case")]
pub enum Screen<'a> {
    /// With what went wrong, if that is why the player is here.
    Lobby {
        problem: Option<&'a str>,
    },
    Joining,
    Match {
        welcome: &'a Welcome,
    },
    Result {
        welcome: &'a Welcome,
        outcome: &'a Outcome,
    },
}

enum Awaited {
    Ticket,
    Content(Admission),
}

enum State<G: Game, T> {
    Lobby(Option<String>),
    /// Since the first update after the request.
    Waiting(Awaited, Option<Duration>),
    Match(Box<Client<G, T>>),
}

pub struct App<G: Game, P: Platform> {
    platform: P,
    schema: Arc<Schema>,
    state: State<G, P::Transport>,
    /// That of the last match, which the next most likely shares.
    content: Option<Arc<Content<G>>>,
    updated_at: Duration,
}

impl<G: Game, P: Platform> App<G, P> {
    pub fn new(platform: P) -> Result<Self, SchemaError> {
        let schema = Arc::new(Schema::of::<G>()?);
        Ok(Self { platform, schema, state: State::Lobby(None), content: None, updated_at: Duration::ZERO })
    }

    /// Leaves any match, and asks for a seat in a new one. The request's game and version are filled in here.
    pub fn play(&mut self, request: TicketRequest) {
        self.leave();
        let (game, client) = (Some(G::NAME.to_owned()), Some(self.schema.compatibility));
        let body = rmp_serde::to_vec_named(&TicketRequest { game, client, ..request });
        let body = Some(body.expect("a request is plain data"));
        self.platform.request(Request { path: TICKETS_PATH.to_owned(), body });
        self.state = State::Waiting(Awaited::Ticket, None);
    }

    /// Goes to the lobby.
    pub fn leave(&mut self) {
        if let Some(client) = self.client_mut() {
            client.leave();
        }
        self.state = State::Lobby(None);
    }

    pub fn update(&mut self, now: Duration) {
        self.updated_at = now;
        if let Err(problem) = self.advance(now) {
            self.state = State::Lobby(Some(problem));
        }
    }

    /// When the next update is due, if no packet or response arrives before.
    pub fn next_update(&self) -> Duration {
        self.client().map_or(self.updated_at + IDLE_INTERVAL, Client::next_update)
    }

    pub fn screen(&self) -> Screen<'_> {
        let client = match &self.state {
            State::Lobby(problem) => return Screen::Lobby { problem: problem.as_deref() },
            State::Waiting(..) => return Screen::Joining,
            State::Match(client) => client,
        };
        match (client.status(), client.welcome()) {
            (Status::Finished(outcome), Some(welcome)) if client.has_shown_the_end() => {
                Screen::Result { welcome, outcome }
            }
            (Status::Playing | Status::Finished(_), Some(welcome)) => Screen::Match { welcome },
            _ => Screen::Joining,
        }
    }

    /// From joining a match until leaving its result.
    pub fn client(&self) -> Option<&Client<G, P::Transport>> {
        if let State::Match(client) = &self.state { Some(client) } else { None }
    }

    pub fn client_mut(&mut self) -> Option<&mut Client<G, P::Transport>> {
        if let State::Match(client) = &mut self.state { Some(client) } else { None }
    }

    /// The content of the present or last match, as MessagePack with field names.
    pub fn content(&self) -> Option<&[u8]> {
        self.content.as_ref().map(|content| &content.packed[..])
    }

    /// Saves a download, if the server has the same content. Many apps can share one.
    pub fn preload(&mut self, content: Arc<Content<G>>) {
        self.content = Some(content);
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    pub fn platform_mut(&mut self) -> &mut P {
        &mut self.platform
    }

    fn advance(&mut self, now: Duration) -> Result<(), String> {
        if let State::Waiting(_, since) = &mut self.state {
            match self.platform.response() {
                Some(response) => self.take(response?.into_body()?)?,
                None if now >= *since.get_or_insert(now) + REQUEST_TIMEOUT => {
                    return Err("the server did not answer within 30 seconds".to_owned());
                }
                None => {}
            }
        }
        if let State::Match(client) = &mut self.state {
            client.update(now);
            if let Status::Lost(why) = client.status() {
                return Err(why.to_string());
            }
        }
        Ok(())
    }

    /// Goes on from the body of a response.
    fn take(&mut self, body: Vec<u8>) -> Result<(), String> {
        let admission = match std::mem::replace(&mut self.state, State::Lobby(None)) {
            State::Waiting(Awaited::Content(admission), _) => {
                self.content = Some(Arc::new(Content::unpack(body, &admission.content)?));
                admission
            }
            _ => rmp_serde::from_slice(&body)
                .map_err(|cause| format!("the server's ticket is not valid: {cause}"))?,
        };
        self.state = match self.content.as_ref().filter(|content| content.id == admission.content) {
            Some(content) => {
                let transport = self.platform.connect(&admission)?;
                State::Match(Box::new(Client::new(self.schema.clone(), content.value.clone(), transport)))
            }
            None => {
                self.platform.request(Request { path: admission.content.path(), body: None });
                State::Waiting(Awaited::Content(admission), None)
            }
        };
        Ok(())
    }
}
