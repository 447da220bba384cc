//! A remote host's calls to the API nodes.

use std::pin::Pin;
use std::time::Duration;

use hyper::Request;
use hyper::header::{AUTHORIZATION, CONTENT_TYPE};
use matchlock_api::MESSAGE_PACK;
use matchlock_host::Uploader;
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::hosting::{MatchEnded, Receipt, Recording, Reporting};
use matchlock_protocol::pieces::{self, Depot};
use matchlock_protocol::remote::{
    FAREWELL_PATH, HEARTBEAT_PATH, Heartbeat, NAME_HEADER, Orders, RESULT_PATH, SECRET_HEADER,
};
use matchlock_session::{Caller, Error, Server};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::server::failure::{self, Failure};
use crate::server::serve::secrets;

/// After which the next API node is tried. Two that are frozen must not add up to a host's silence.
const PATIENCE: Duration = Duration::from_secs(7);

/// Each kind of call has connections of its own, and its own mind about which node is well. So results and replays
/// that pile up hold up no heartbeat.
#[derive(Clone)]
pub struct Link {
    pub name: String,
    secret: String,
    token: String,
    heartbeats: Server,
    results: Server,
    files: Server,
}

impl Link {
    pub fn new(urls: &str, name: String, secret: String) -> failure::Result<Self> {
        let server =
            || Server::parse(urls).map_err(|cause| Failure::WrongCall(format!("--backend: {cause}")));
        let (heartbeats, results, files) = (server()?.with_patience(PATIENCE), server()?, server()?);
        Ok(Self { name, secret, token: secrets::token_to_join()?, heartbeats, results, files })
    }

    pub fn backend(&self) -> &Server {
        &self.heartbeats
    }

    /// For the public routes that take the host token.
    pub fn caller(&self) -> Caller {
        Caller::new(self.files.clone()).with_token(&self.token)
    }

    pub async fn beat(&self, heartbeat: &Heartbeat) -> Result<Orders, Error> {
        self.call(&self.heartbeats, HEARTBEAT_PATH, heartbeat).await
    }

    pub async fn content(&self, id: &ContentId) -> Result<Vec<u8>, Error> {
        self.heartbeats.get(&id.path()).await?.into_body()
    }

    /// If nobody hears it, its silence will do.
    pub async fn say_farewell(&self) {
        match self.call(&self.heartbeats, FAREWELL_PATH, &()).await {
            Ok(()) => tracing::info!("the host has left the registry"),
            Err(cause) => tracing::warn!(%cause, "the host could not say that it leaves"),
        }
    }

    async fn call<T: DeserializeOwned>(
        &self,
        to: &Server,
        path: &str,
        call: &impl Serialize,
    ) -> Result<T, Error> {
        let body = rmp_serde::to_vec_named(call).map_err(|cause| Error::Incompatible(cause.to_string()))?;
        rmp_serde::from_slice(&self.post(to, path, body).await?)
            .map_err(|cause| Error::Incompatible(format!("that is not an API node's reply: {cause}")))
    }

    async fn post(&self, to: &Server, path: &str, body: Vec<u8>) -> Result<Vec<u8>, Error> {
        let request = Request::post(path)
            .header(AUTHORIZATION, format!("Bearer {}", self.token))
            .header(NAME_HEADER, &self.name)
            .header(SECRET_HEADER, &self.secret)
            .header(CONTENT_TYPE, MESSAGE_PACK);
        to.fetch(request, body).await?.into_body()
    }
}

impl Depot for Link {
    fn send(&self, parcel: Vec<u8>) -> Pin<Box<dyn Future<Output = Result<Vec<u8>, String>> + Send + '_>> {
        Box::pin(async {
            self.post(&self.files, pieces::PATH, parcel).await.map_err(|cause| cause.to_string())
        })
    }
}

/// Takes what the courier offers.
pub struct Post<'a> {
    pub link: &'a Link,
    pub uploader: Uploader<'a>,
}

impl Reporting for Post<'_> {
    fn report(&self, ended: MatchEnded) -> Receipt<'_> {
        Box::pin(async move {
            self.uploader.send_last(ended.id).await;
            self.link.call(&self.link.results, RESULT_PATH, &ended).await.map_err(|cause| cause.to_string())
        })
    }

    fn deliver(&self, recording: Recording) -> Receipt<'_> {
        Box::pin(self.uploader.deliver(recording))
    }
}
