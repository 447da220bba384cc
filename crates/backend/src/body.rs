//! Bodies in JSON or MessagePack. A reply is in the format of its request.

use axum::Json;
use axum::body::to_bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::problem::Problem;

pub const MESSAGE_PACK: &str = "application/msgpack";

const MAX_BYTES: usize = 4096;

/// For MessagePack. `serde_json` has a limit of its own, and skips unknown fields without recursion.
const MAX_DEPTH: usize = 16;

#[derive(Debug, Clone, Copy)]
pub enum Format {
    Json,
    MessagePack,
}

/// An empty body reads as the default.
pub struct Body<T>(pub Format, pub T);

impl Format {
    fn decode<T: DeserializeOwned + Default>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            _ if bytes.is_empty() => Ok(T::default()),
            Self::Json => serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
                .map_err(|cause| format!("the body is not the JSON that this route takes: {cause}")),
            Self::MessagePack => {
                let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
                reader.set_max_depth(MAX_DEPTH);
                T::deserialize(&mut reader).map_err(|cause| {
                    format!("the body is not the MessagePack that this route takes: {cause}")
                })
            }
        }
    }
}

impl<S: Sync, T: DeserializeOwned + Default> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let media_type = request.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
        // It goes by `application/msgpack`, `x-msgpack` and `vnd.msgpack`.
        let is_packed = media_type.is_some_and(|name| name.to_ascii_lowercase().contains("msgpack"));
        let format = if is_packed { Format::MessagePack } else { Format::Json };
        let bytes = to_bytes(request.into_body(), MAX_BYTES).await.map_err(|_| {
            Problem::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a body may have at most {MAX_BYTES} bytes"))
        })?;
        let value = format.decode(&bytes).map_err(|cause| Problem::new(StatusCode::BAD_REQUEST, cause))?;
        Ok(Self(format, value))
    }
}

impl<T: Serialize> IntoResponse for Body<T> {
    fn into_response(self) -> Response {
        match self.0 {
            Format::Json => Json(self.1).into_response(),
            Format::MessagePack => rmp_serde::to_vec_named(&self.1)
                .map(|bytes| ([(CONTENT_TYPE, MESSAGE_PACK)], bytes))
                .map_err(|cause| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, cause))
                .into_response(),
        }
    }
}
