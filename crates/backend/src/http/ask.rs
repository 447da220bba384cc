//! Who is asking. A route's function names the kind of caller that it takes, and gets no other.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use matchlock_api::{Access, Roles, Route};
use matchlock_protocol::admission::PlayerId;

use super::Ends;
use crate::accounts::{self, Session};
use crate::catalog::{ClientVersion, Listing};
use crate::context::{Context, Tx};
use crate::economy::IdempotencyKey;
use crate::operators::{self, Deed, Operator};
use crate::problem::{Problem, Result};
use crate::profile;

/// A request, without what is particular to its route.
pub struct Ask {
    pub context: Arc<Context>,
    /// `None` where no limit on rate binds it.
    pub subscriber: Option<IpAddr>,
    pub game: Arc<Listing>,
    client: Option<ClientVersion>,
    /// On a route that is resendable.
    pub(super) key: Option<IdempotencyKey>,
    /// What goes to the audit log if it succeeds.
    pub deed: Option<Deed>,
    is_audited: Arc<AtomicBool>,
    operator: Option<Operator>,
    is_guarded: bool,
    is_keyed: bool,
    token: Option<String>,
    /// A transaction may run twice, and counts once.
    is_counted: AtomicBool,
}

pub trait Caller: Sized {
    const ACCESS: Access;

    fn identify(tx: &Tx, ask: &Ask) -> Result<Self>;

    fn player(&self) -> Option<PlayerId> {
        None
    }
}

pub struct Anyone {
    pub subscriber: Option<IpAddr>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Stranger,
    Player(PlayerId),
    Admin,
}

#[derive(Clone, Copy)]
pub struct Player {
    pub id: PlayerId,
    pub session: Session,
    pub client: Option<ClientVersion>,
}

/// A player in one game, who has had its starter goods.
pub struct Entrant {
    pub id: PlayerId,
    pub game: Arc<Listing>,
}

/// An operator whose role allows the route.
pub struct Admin {
    pub game: Arc<Listing>,
    pub operator: Operator,
}

/// A studio's own dedicated server. Any can speak for any, since they share a token.
pub struct Host;

/// A caller, with any key by which their request can be known again.
pub struct Resendable<Who> {
    pub who: Who,
    pub key: Option<IdempotencyKey>,
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

impl FromRequestParts<Arc<Context>> for Ask {
    type Rejection = Problem;

    /// It counts against its address.
    async fn from_request_parts(head: &mut Parts, context: &Arc<Context>) -> Result<Self> {
        let ends: &Ends =
            head.extensions.get().ok_or_else(|| Problem::internal("a request has no address"))?;
        let (settings, headers) = (&context.settings, &head.headers);
        let subscriber = settings.limited.subscriber(settings.front.client(ends.client, headers));
        subscriber.map(|it| context.limits.address.admit(it, settings.clock.now())).transpose()?;
        Self::new(context.clone(), subscriber, headers).await
    }
}

impl Ask {
    pub(super) async fn new(
        context: Arc<Context>,
        subscriber: Option<IpAddr>,
        headers: &HeaderMap,
    ) -> Result<Self> {
        let (game, token) = (context.catalog.find(None)?, bearer(headers).map(Into::into));
        let client = ClientVersion::of(&context, headers).await?;
        let operator = operators::identify(&context, bearer(headers)).await?;
        Ok(Self {
            context,
            subscriber,
            game,
            client,
            key: None,
            deed: None,
            is_audited: Arc::default(),
            operator,
            is_guarded: false,
            is_keyed: false,
            token,
            is_counted: false.into(),
        })
    }

    pub fn who<C: Caller>(&self, tx: &Tx) -> Result<C> {
        C::identify(tx, self)
    }

    /// That of the client, if it has named one for this game or test realm.
    pub fn version_of(&self, game: &str) -> Option<u32> {
        self.client?.in_game(game)
    }

    /// Makes it about this game, or the first, in the client's version. An operator has the node's own.
    pub fn choose_game(&mut self, name: Option<&str>) -> Result {
        let catalog = &self.context.catalog;
        self.game = catalog.find(name)?;
        if self.operator.is_none() {
            self.game = catalog.for_client(name, self.version_of(self.game.name))?.0;
        }
        Ok(())
    }

    /// Puts it under a route's limits, and refuses what can be refused without the database.
    pub fn screened(mut self, route: &Route) -> Result<Self> {
        self = self.under(route);
        let Context { settings, limits, .. } = &*self.context;
        match route.access {
            Access::Admin => _ = self.allow(route.roles)?,
            Access::Host => settings.host_token.check("host", self.token.as_deref())?,
            Access::Player => _ = self.token()?,
            Access::Anyone | Access::Viewer => {}
        }
        // It binds players too, since whoever guesses at codes can make any number of accounts.
        let guesser = self.subscriber.filter(|_| self.is_guarded);
        guesser.map(|it| limits.guarded_address.admit(it, settings.clock.now())).transpose()?;
        Ok(self)
    }

    /// Chooses the limits of its account.
    pub(super) fn under(self, route: &Route) -> Self {
        Self { is_guarded: route.is_guarded, is_keyed: route.is_keyed, ..self }
    }

    /// Counts a guess at a secret in the database too. That takes a transaction of its own, since a wrong guess undoes
    /// the route's.
    pub(super) async fn count_guess(&self, route: &Route) -> Result {
        let Some(subscriber) = self.subscriber.filter(|_| route.is_sensitive) else { return Ok(()) };
        let token = self.token.clone().filter(|_| route.access == Access::Player);
        let count = move |tx: &Tx| {
            let limits = &tx.context.limits;
            limits.guarded_address.ledger.allowance.admit(tx, subscriber)?;
            let Some(token) = &token else { return Ok(()) };
            limits.guarded_account.ledger.allowance.admit(tx, accounts::authenticate(tx, token)?.player)
        };
        self.context.write(count).await
    }

    /// Refuses all but an operator who has one of these roles.
    pub fn allow(&self, roles: Roles) -> Result<&Operator> {
        match (&self.operator, &self.token) {
            (Some(operator), _) if roles.has(operator.role) => Ok(operator),
            (Some(Operator { role, .. }), _) => {
                let (role, needed) = (role.as_str(), roles.names().join(" or "));
                let detail = format!("the role {role} may not do this: it takes the role {needed}");
                Err(Problem::forbidden(detail).code("role_required"))
            }
            (None, Some(_)) => Err(Problem::unauthorized("that is not the admin token, or an operator's")),
            (None, None) => Err(Problem::unauthorized(
                "send the admin token, or an operator's, as `Authorization: Bearer TOKEN`",
            )),
        }
    }

    /// Enters it in the audit log, if it belongs there. This is for the transaction that makes the change.
    pub fn audit(&self, tx: &Tx) -> Result {
        let (Some(deed), Some(operator)) = (&self.deed, &self.operator) else { return Ok(()) };
        let is_audited = self.is_audited.clone();
        tx.afterwards(move |_| is_audited.store(true, Relaxed));
        deed.record(tx, operator, self.key.as_ref())
    }

    /// For an answer that has succeeded, and may have had no transaction of its own.
    pub(super) async fn audit_at_last(self: Arc<Self>) -> Result {
        if self.deed.is_none() || self.is_audited.load(Relaxed) {
            return Ok(());
        }
        self.context.clone().write(move |tx| self.audit(tx)).await
    }

    /// Whether it has a token, and that is not an operator's.
    pub fn may_be_player(&self) -> bool {
        self.token.is_some() && self.operator.is_none()
    }

    fn token(&self) -> Result<&str> {
        let advice = "sign in, and send the token as `Authorization: Bearer TOKEN`";
        self.token.as_deref().ok_or_else(|| Problem::unauthorized(advice))
    }
}

impl Caller for Anyone {
    const ACCESS: Access = Access::Anyone;

    fn identify(_: &Tx, ask: &Ask) -> Result<Self> {
        Ok(Self { subscriber: ask.subscriber })
    }
}

impl Caller for Viewer {
    const ACCESS: Access = Access::Viewer;

    /// A server that needs an invitation shows strangers nothing.
    fn identify(tx: &Tx, ask: &Ask) -> Result<Self> {
        match &ask.token {
            None if !tx.settings().needs_invitation => Ok(Self::Stranger),
            _ if ask.operator.is_some() => Ok(Self::Admin),
            _ => Ok(Self::Player(Player::identify(tx, ask)?.id)),
        }
    }

    fn player(&self) -> Option<PlayerId> {
        if let Self::Player(id) = *self { Some(id) } else { None }
    }
}

impl Caller for Player {
    const ACCESS: Access = Access::Player;

    /// Only a good token counts against its account, so nobody can use up another's allowance.
    fn identify(tx: &Tx, ask: &Ask) -> Result<Self> {
        let session = accounts::authenticate(tx, ask.token()?)?;
        if ask.subscriber.is_some() && !ask.is_counted.swap(true, Relaxed) {
            let limits = &tx.context.limits;
            let limit = if ask.is_guarded { &limits.guarded_account } else { &limits.account };
            limit.admit(session.player, tx.now)?;
            if ask.is_keyed {
                limits.keyed.admit(session.player, tx.now)?;
            }
        }
        Ok(Self { id: session.player, session, client: ask.client })
    }

    fn player(&self) -> Option<PlayerId> {
        Some(self.id)
    }
}

impl Caller for Entrant {
    const ACCESS: Access = Access::Player;

    fn identify(tx: &Tx, ask: &Ask) -> Result<Self> {
        Self::enrol(tx, Player::identify(tx, ask)?.id, &ask.game)
    }

    fn player(&self) -> Option<PlayerId> {
        Some(self.id)
    }
}

impl Entrant {
    /// For a look at somebody, which must not give them their starter goods.
    pub fn find(tx: &Tx, id: &str, game: &Arc<Listing>) -> Result<Self> {
        Ok(Self { id: accounts::find(tx, id)?, game: game.clone() })
    }

    pub fn enrol(tx: &Tx, id: PlayerId, game: &Arc<Listing>) -> Result<Self> {
        let entrant = Self { id, game: game.clone() };
        profile::enrol(tx, &entrant).map(|()| entrant)
    }
}

impl Caller for Admin {
    const ACCESS: Access = Access::Admin;

    /// The route's roles have been checked as the request was [screened](Ask::screened).
    fn identify(_: &Tx, ask: &Ask) -> Result<Self> {
        Ok(Self { game: ask.game.clone(), operator: ask.allow(Roles::ALL)?.clone() })
    }
}

impl Caller for Host {
    const ACCESS: Access = Access::Host;

    fn identify(tx: &Tx, ask: &Ask) -> Result<Self> {
        tx.settings().host_token.check("host", ask.token.as_deref()).map(|()| Self)
    }
}

impl<Who: Caller> Caller for Resendable<Who> {
    const ACCESS: Access = Who::ACCESS;

    fn identify(tx: &Tx, ask: &Ask) -> Result<Self> {
        Ok(Self { who: Who::identify(tx, ask)?, key: ask.key.clone() })
    }
}
