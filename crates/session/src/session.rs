//! A player who is signed in, and stays so.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use matchlock_api::Call;
use matchlock_api::accounts::{DeleteAccount, Refresh, Tokens};
use matchlock_api::analytics::EventReceipt;
use matchlock_api::boot::{Boot, GetBoot, Region};
use matchlock_api::pushes::Push;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{sleep, timeout};

use crate::caller::{new_key, problem_of};
use crate::tracker::Courier;
use crate::{Caller, Error, Pushes, Server, StudioRoute, Tracker};

/// Of a call that fails for a passing cause.
const ATTEMPTS: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// Of each region. The first also opens a connection, so the least counts.
const PINGS: usize = 3;
const PING_TIME: Duration = Duration::from_secs(2);

/// One player in one game.
pub struct Session {
    pub(crate) caller: Caller,
    tokens: Tokens,
    pub(crate) version: u32,
    region: Option<String>,
    pushes: Option<Pushes>,
    /// Of the last push.
    sequence: Option<i64>,
    courier: Option<Courier>,
}

impl Session {
    /// Boots, chooses the nearest region and signs in. `version` is the client's `Game::VERSION`, and `sign_in` is any
    /// call that gives tokens: by device, email, provider or transfer code, or by a refresh token that was kept.
    pub async fn start<C>(server: Server, game: &str, version: u32, sign_in: &C) -> Result<Self, Error>
    where
        C: Call<Reply = Tokens>,
    {
        let stranger = Caller::new(server);
        let (boot, caller) = (stranger.call(&GetBoot::default()).await?, stranger.with_game(game));
        let offered = boot.games.iter().find(|it| it.name == game);
        let offered =
            offered.ok_or_else(|| Error::Incompatible(format!("the server has no game `{game}`")))?;
        if version < offered.oldest_version {
            let detail =
                format!("this client has version {version}, and needs {} or later", offered.oldest_version);
            let problem = matchlock_api::Problem {
                code: Some("update_required".to_owned()),
                ..problem_of(409, detail)
            };
            return Err(Error::Refused { problem, retry_after: None });
        }
        let region = nearest(&caller.server, offered.regions.clone()).await;
        let tokens = persist(|| caller.call_with_key(sign_in, "")).await?;
        Ok(Self {
            caller: caller.with_token(&tokens.token),
            tokens,
            version,
            region,
            pushes: None,
            sequence: None,
            courier: None,
        })
    }

    /// They change with each refresh.
    pub fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    /// The nearest. It is `None` if the game had no host at the start, and the server then chooses.
    pub fn region(&self) -> Option<&str> {
        self.region.as_deref()
    }

    /// Refreshes the token if it has expired, and tries again after a passing failure, with one idempotency key.
    pub async fn call<C: Call>(&mut self, call: &C) -> Result<C::Reply, Error> {
        let key = new_key();
        match persist(|| self.caller.call_with_key(call, &key)).await {
            Err(error) if error.code() == Some("token_expired") => self.refresh().await?,
            answer => return answer,
        }
        persist(|| self.caller.call_with_key(call, &key)).await
    }

    /// Likewise for a route that the studio has added. `request` is a struct or `()`.
    pub async fn call_studio<Reply: DeserializeOwned>(
        &mut self,
        route: StudioRoute<'_>,
        request: &impl Serialize,
    ) -> Result<Reply, Error> {
        let key = new_key();
        match persist(|| self.caller.call_studio(route, request, &key)).await {
            Err(error) if error.code() == Some("token_expired") => self.refresh().await?,
            answer => return answer,
        }
        persist(|| self.caller.call_studio(route, request, &key)).await
    }

    pub async fn refresh(&mut self) -> Result<(), Error> {
        let call = Refresh { refresh_token: self.tokens.refresh_token.clone() };
        self.tokens = persist(|| self.caller.call_with_key(&call, "")).await?;
        self.caller = self.caller.with_token(&self.tokens.token);
        self.courier.iter().for_each(|courier| _ = courier.caller.send_replace(self.caller.clone()));
        Ok(())
    }

    /// Boots as the player, and from then on sends the tracker's events every few seconds, as theirs and with that
    /// boot's release and variants. Call it again when those may have changed. `client` is by default of the session's
    /// version and region.
    pub async fn attach(&mut self, tracker: &Tracker, mut client: GetBoot) -> Result<Boot, Error> {
        client.version = client.version.or(Some(self.version));
        client.region = client.region.or_else(|| self.region.clone());
        let boot = self.call(&client).await?;
        let courier = Courier::start(tracker.clone(), self.tokens.player_id.clone(), self.caller.clone());
        self.courier.insert(courier).label(client, &boot);
        Ok(boot)
    }

    /// Sends the player's events now, as before the program ends. It tries once, and what it cannot send stays.
    pub async fn flush(&mut self) -> Result<EventReceipt, Error> {
        match self.send_events().await {
            Err(error) if error.code() == Some("token_expired") => self.refresh().await?,
            answer => return answer,
        }
        self.send_events().await
    }

    /// Deletes the account, and those of its events that wait in the tracker that is attached.
    pub async fn delete_account(&mut self) -> Result<(), Error> {
        self.call(&DeleteAccount {}).await?;
        self.courier.take().into_iter().for_each(Courier::forget);
        Ok(())
    }

    async fn send_events(&mut self) -> Result<EventReceipt, Error> {
        match &self.courier {
            Some(courier) => courier.flush().await,
            None => Ok(EventReceipt::default()),
        }
    }

    /// The next push. It opens a socket whenever it has none, and then gives those that were missed.
    pub async fn next_push(&mut self) -> Result<Push, Error> {
        let mut attempt = 0;
        loop {
            let error = match self.read_push().await {
                Ok(push) => {
                    self.sequence = push.sequence.or(self.sequence);
                    return Ok(push);
                }
                Err(error) => error,
            };
            self.pushes = None;
            match pause(&error, attempt) {
                _ if error.status() == Some(401) && attempt + 1 < ATTEMPTS => self.refresh().await?,
                Some(pause) => sleep(pause).await,
                None => return Err(error),
            }
            attempt += 1;
        }
    }

    async fn read_push(&mut self) -> Result<Push, Error> {
        match &mut self.pushes {
            Some(pushes) => pushes.next().await,
            None => self.pushes.insert(self.caller.subscribe(self.sequence).await?).next().await,
        }
    }
}

async fn persist<T, Attempt: Future<Output = Result<T, Error>>>(
    call: impl Fn() -> Attempt,
) -> Result<T, Error> {
    let mut attempt = 0;
    loop {
        let answer = call().await;
        match answer.as_ref().err().and_then(|error| pause(error, attempt)) {
            Some(pause) => sleep(pause).await,
            None => return answer,
        }
        attempt += 1;
    }
}

/// `None` to give up. It is partly random, so that a crowd does not come back all at once.
fn pause(error: &Error, attempt: u32) -> Option<Duration> {
    let asked = if let Error::Refused { retry_after, .. } = error {
        retry_after.unwrap_or_default()
    } else {
        Duration::ZERO
    };
    let goes_on = error.is_passing() && attempt + 1 < ATTEMPTS && asked <= LONGEST_PAUSE;
    goes_on.then(|| asked + (FIRST_PAUSE * (1 << attempt)).mul_f64(0.5 + fastrand::f64()))
}

/// One that does not answer is the farthest.
async fn nearest(server: &Server, regions: Vec<Region>) -> Option<String> {
    let delays = match &regions[..] {
        [_] => vec![Duration::ZERO],
        several => join_all(several.iter().map(|region| delay(server, region.ping.clone()))).await,
    };
    let nearest = regions.into_iter().zip(delays).min_by_key(|&(_, delay)| delay);
    nearest.map(|(region, _)| region.name)
}

async fn delay(own: &Server, ping: String) -> Duration {
    let path = ping.parse::<hyper::Uri>().ok().and_then(|uri| Some(uri.path_and_query()?.to_string()));
    let server = match ping.starts_with('/') {
        true => Some(own.clone()),
        false => tokio::task::spawn_blocking(move || Server::parse(&ping).ok()).await.ok().flatten(),
    };
    let (mut least, Some((server, path))) = (Duration::MAX, server.zip(path)) else { return Duration::MAX };
    for _ in 0..PINGS {
        let began = Instant::now();
        match timeout(PING_TIME, server.get(&path)).await {
            Ok(Ok(reply)) if reply.status == 200 => least = least.min(began.elapsed()),
            _ => break,
        }
    }
    least
}
