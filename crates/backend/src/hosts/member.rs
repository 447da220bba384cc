//! A request from a host of our own.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use matchlock_protocol::remote::{NAME_HEADER, SECRET_HEADER};
use serde::de::DeserializeOwned;

use super::registry;
use crate::context::{Context, Tx};
use crate::http::{self, Ask, Format};
use crate::problem::{Problem, Result};

const SECRET_LENGTH: std::ops::RangeInclusive<usize> = 32..=256;
const MAX_DEPTH: usize = 64;

/// It has the host token. No limit on rate binds it, since a whole fleet may share one address.
pub struct Member {
    pub context: Arc<Context>,
    pub name: String,
    pub secret: String,
}

impl FromRequestParts<Arc<Context>> for Member {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, context: &Arc<Context>) -> Result<Self> {
        if let Err(refusal) = context.settings.host_token.check("host", http::bearer(&head.headers)) {
            // A guess counts against its address.
            return Ask::from_request_parts(head, context).await.and(Err(refusal));
        }
        let header = |name| head.headers.get(name).and_then(|it| it.to_str().ok()).unwrap_or_default();
        let (name, secret) = (header(NAME_HEADER).to_owned(), header(SECRET_HEADER).to_owned());
        registry::check_name(&name)?;
        if !SECRET_LENGTH.contains(&secret.len()) {
            let (least, most) = SECRET_LENGTH.into_inner();
            return Err(Problem::invalid(format!(
                "`{SECRET_HEADER}` must have {least} to {most} characters"
            )));
        }
        Ok(Self { context: context.clone(), name, secret })
    }
}

impl Member {
    /// Refuses all but the host that registered this name.
    pub fn check(&self, tx: &Tx) -> Result {
        match registry::find(tx, &self.name)? {
            Some(host) if host.has_secret(Some(&self.secret)) => Ok(()),
            Some(_) => Err(Problem::forbidden("another host has this name").code("wrong_host")),
            None => Err(Problem::conflict("this host is not registered: send a heartbeat first")),
        }
    }

    pub async fn receive<T: DeserializeOwned>(body: Body, max_bytes: usize) -> Result<T> {
        let bytes = Format::bytes_of(body, max_bytes).await?;
        let mut reader = rmp_serde::Deserializer::from_read_ref(&bytes);
        reader.set_max_depth(MAX_DEPTH);
        T::deserialize(&mut reader)
            .map_err(|cause| Problem::malformed(format!("the body is not what this route takes: {cause}")))
    }
}
