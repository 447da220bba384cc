//! Bodies in JSON or MessagePack.

use axum::body::{Body, Bytes, to_bytes};
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use matchlock_api::MESSAGE_PACK;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::problem::{Problem, Result};

/// For MessagePack. `serde_json` has a limit of its own, which is twice this.
const MAX_DEPTH: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    MessagePack,
}

impl Format {
    /// It goes by `application/msgpack`, `x-msgpack` and `vnd.msgpack`.
    fn named(media_type: &str) -> Option<Self> {
        let name = media_type.split(';').next()?.trim().to_ascii_lowercase();
        name.ends_with("msgpack")
            .then_some(Self::MessagePack)
            .or(name.ends_with("/json").then_some(Self::Json))
    }

    fn of_request(headers: &HeaderMap) -> Self {
        headers.get(CONTENT_TYPE).and_then(|value| Self::named(value.to_str().ok()?)).unwrap_or(Self::Json)
    }

    /// The one that `Accept` likes best, or else that of the request.
    pub fn of_reply(headers: &HeaderMap) -> Self {
        let weight = |item: &str| {
            let given = item.split(';').find_map(|part| part.trim().strip_prefix("q=")?.parse::<f32>().ok());
            (given.unwrap_or(1.0) * 1000.0) as u32
        };
        let items = super::files::items(headers, ACCEPT).filter(|item| weight(item) > 0);
        let named = items.filter_map(|item| Some((std::cmp::Reverse(weight(item)), Self::named(item)?)));
        named
            .min_by_key(|&(weight, _)| weight)
            .map_or_else(|| Self::of_request(headers), |(_, format)| format)
    }

    /// The fields of a request's body. An empty one has none.
    pub async fn receive(headers: &HeaderMap, body: Body, max_bytes: usize) -> Result<Map<String, Value>> {
        let bytes = Self::bytes_of(body, max_bytes).await?;
        if bytes.is_empty() { Ok(Map::new()) } else { Self::of_request(headers).decode(&bytes) }
    }

    pub async fn bytes_of(body: Body, max_bytes: usize) -> Result<Bytes> {
        to_bytes(body, max_bytes).await.map_err(|_| {
            Problem::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("this body may have at most {max_bytes} bytes"),
            )
        })
    }

    pub fn decode(self, bytes: &[u8]) -> Result<Map<String, Value>> {
        let fields = match self {
            Self::Json => serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
                .map_err(|cause| format!("the body is not a JSON object: {cause}")),
            Self::MessagePack => {
                let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
                reader.set_max_depth(MAX_DEPTH);
                Map::deserialize(&mut reader)
                    .map_err(|cause| format!("the body is not a MessagePack map: {cause}"))
            }
        };
        fields.map_err(Problem::malformed)
    }

    /// A refusal names the field that is wrong.
    pub fn typed<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T> {
        serde_path_to_error::deserialize(Value::Object(fields))
            .map_err(|cause| Problem::malformed(format!("the body is not what this route takes: {cause}")))
    }

    pub fn encode(self, value: &impl Serialize) -> Result<Vec<u8>> {
        match self {
            Self::Json => serde_json::to_vec(value).map_err(Problem::internal),
            Self::MessagePack => rmp_serde::to_vec_named(value).map_err(Problem::internal),
        }
    }

    pub fn respond(self, value: &impl Serialize) -> Result<Response> {
        let media_type = if self == Self::Json { "application/json" } else { MESSAGE_PACK };
        Ok(([(CONTENT_TYPE, media_type)], self.encode(value)?).into_response())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_follows_accept_and_else_the_request() {
        let reply = |accept: &'static str| {
            let pairs = [(ACCEPT, accept), (CONTENT_TYPE, "Application/X-MsgPack")];
            Format::of_reply(&pairs.into_iter().map(|(name, it)| (name, it.try_into().unwrap())).collect())
        };
        assert_eq!(reply("*/*"), Format::MessagePack);
        assert_eq!(reply("application/json, application/msgpack"), Format::Json);
        assert_eq!(reply("application/json;q=0.5, application/msgpack"), Format::MessagePack);
        assert_eq!(reply("application/msgpack; q=0, application/json;q=0.1"), Format::Json);
    }

    #[test]
    fn a_damaged_or_bottomless_body_is_read_or_refused() {
        let (value, mut random) =
            (serde_json::json!({ "a": [1, "é", { "b": null }] }), fastrand::Rng::with_seed(1));
        for format in [Format::Json, Format::MessagePack] {
            let good = format.encode(&value).unwrap();
            assert_eq!(Value::Object(format.decode(&good).unwrap()), value);
            for _ in 0..5_000 {
                let mut bytes = good.clone();
                bytes[random.usize(..good.len())] = random.u8(..);
                assert!(format.decode(&bytes).err().is_none_or(|it| it.status == StatusCode::BAD_REQUEST));
            }
        }
        assert!(Format::Json.decode(&[b"{\"a\":", &[b'['; 100_000][..]].concat()).is_err());
        assert!(Format::MessagePack.decode(&[b"\x81\xa1a", &[0x91; 100_000][..]].concat()).is_err());
    }
}
