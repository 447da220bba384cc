//! What holds for every route: a time limit, one form of error, and the security headers.

use std::time::Duration;

use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use matchlock_api::flags::OFREP;
use matchlock_api::releases::UPLOADS;

use crate::problem::{self, Problem};

/// For a body to arrive and its reply to be made.
const REQUEST_TIME: Duration = Duration::from_secs(10);

/// For a release's file, over a slow line. Its token is checked first.
const UPLOAD_TIME: Duration = Duration::from_secs(600);

const LONGEST_REJECTION: usize = 1024;

/// A view may make its own styles, pictures and sounds. Code comes from this server alone. The hash is that of the
/// import map in `web/index.html`, which cannot be a file.
const CONTENT_POLICY: &str = "default-src 'self'; \
    script-src 'self' 'wasm-unsafe-eval' 'sha256-XZaVTCSc26R0hMobosY9IvAjWpkfnhn3NWkSIEBB3FQ='; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; media-src 'self' data: blob:; \
    font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

/// Each is added unless the route has set it.
const HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

/// WebTransport has a port of its own. Its host depends on the request, and may be an IPv6 address, which a policy
/// cannot name.
pub fn content_policy(webtransport_port: Option<u16>, mirrors: &[String]) -> HeaderValue {
    let origins = mirrors.iter().map(|url| url.split_inclusive('/').take(3).collect());
    let others = webtransport_port.map(|port| format!("https://*:{port}")).into_iter().chain(origins);
    let connections: String = others.map(|origin| format!(" {}", origin.trim_end_matches('/'))).collect();
    format!("{CONTENT_POLICY}; connect-src 'self'{connections}").try_into().expect("the policy is ASCII")
}

pub async fn guard(State(content_policy): State<HeaderValue>, request: Request, next: Next) -> Response {
    let (method, path) = (request.method().clone(), request.uri().path());
    let (time, has_own_errors) =
        (if path.starts_with(UPLOADS) { UPLOAD_TIME } else { REQUEST_TIME }, path.starts_with(OFREP));
    let mut response = match tokio::time::timeout(time, next.run(request)).await {
        Ok(response) if has_own_errors && method == Method::POST => response,
        Ok(response) => as_problem(response, &method).await,
        Err(_) => {
            let detail = format!("a request must be complete within {} seconds", time.as_secs());
            Problem::new(StatusCode::REQUEST_TIMEOUT, detail).into_response()
        }
    };
    response.headers_mut().entry(header::CONTENT_SECURITY_POLICY).or_insert(content_policy);
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// The router and its extractors refuse in plain text, or with no words at all.
async fn as_problem(response: Response, method: &Method) -> Response {
    let status = response.status();
    let is_problem = response.headers().get(header::CONTENT_TYPE).is_some_and(|it| it == problem::MEDIA_TYPE);
    if status.as_u16() < 400 || is_problem {
        return response;
    }
    let text = to_bytes(response.into_body(), LONGEST_REJECTION).await.unwrap_or_default();
    let detail = match status {
        StatusCode::METHOD_NOT_ALLOWED => format!("this path does not take {method}"),
        StatusCode::NOT_FOUND if text.is_empty() => "there is nothing at this path".to_owned(),
        _ => String::from_utf8_lossy(&text).into_owned(),
    };
    Problem::new(status, detail).into_response()
}
