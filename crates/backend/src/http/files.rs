//! The pages and the games' bundles, from memory.

use std::collections::HashMap;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY,
};
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use flate2::read::GzDecoder;

use crate::catalog::Listing;
use crate::problem::Problem;

/// For what is named by its contents.
pub const FOR_EVER: &str = "public, max-age=31536000, immutable";

/// A file inside the binary.
#[derive(Debug, Clone, Copy)]
pub struct File {
    /// Relative to its folder, with `/` between the parts.
    pub path: &'static str,
    pub bytes: &'static [u8],
    /// Whether `bytes` are gzipped.
    pub gzip: bool,
}

struct Served {
    file: File,
    caching: &'static str,
    /// Weak, since it stands for both encodings.
    tag: String,
    /// Made when a client that does not take gzip first asks.
    unzipped: OnceLock<Option<Bytes>>,
}

type Site = Arc<HashMap<String, Served>>;

pub fn router(pages: &[File], games: &[Arc<Listing>]) -> Router {
    let mut site = HashMap::new();
    for file in pages {
        // Vite puts a hash in the name of each file in `assets`.
        let caching = if file.path.starts_with("assets/") { FOR_EVER } else { "no-cache" };
        site.insert(format!("/{}", file.path), Served::new(*file, caching));
    }
    for game in games {
        for file in game.bundle {
            site.insert(format!("{}/{}", game.bundle_path, file.path), Served::new(*file, FOR_EVER));
        }
    }
    Router::new().fallback(serve).with_state(Arc::new(site))
}

async fn serve(State(site): State<Site>, method: Method, uri: Uri, headers: HeaderMap) -> Response {
    let index = || format!("{}/index.html", uri.path().trim_end_matches('/'));
    match site.get(uri.path()).or_else(|| site.get(&index())) {
        Some(served) if method == Method::GET || method == Method::HEAD => served.respond(&headers),
        Some(_) => StatusCode::METHOD_NOT_ALLOWED.into_response(),
        None if uri.path() == "/" => {
            let detail = "this server was built without its pages: build it without MATCHLOCK_SKIP_WEB";
            Problem::new(StatusCode::NOT_FOUND, detail).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

impl Served {
    fn new(file: File, caching: &'static str) -> Self {
        let tag = format!("W/\"{}\"", &blake3::hash(file.bytes).to_hex()[..16]);
        Self { file, caching, tag, unzipped: OnceLock::new() }
    }

    fn respond(&self, request: &HeaderMap) -> Response {
        let caching = [(CACHE_CONTROL, self.caching), (ETAG, &self.tag), (VARY, "accept-encoding")];
        if items(request, IF_NONE_MATCH).any(|tag| tag == self.tag) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let media_type = [(CONTENT_TYPE, media_type(self.file.path))];
        if !self.file.gzip {
            (caching, media_type, self.file.bytes).into_response()
        } else if items(request, ACCEPT_ENCODING).any(allows_gzip) {
            (caching, media_type, [(CONTENT_ENCODING, "gzip")], self.file.bytes).into_response()
        } else if let Some(bytes) = self.unzipped.get_or_init(|| unzip(self.file.bytes)) {
            (caching, media_type, bytes.clone()).into_response()
        } else {
            Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the embedded file is damaged").into_response()
        }
    }
}

/// The items of a header that is a list.
pub fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

fn allows_gzip(item: &str) -> bool {
    let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
    let is_refused = weight.split_once('=').is_some_and(|(_, weight)| weight.trim().parse() == Ok(0.0));
    coding.trim().eq_ignore_ascii_case("gzip") && !is_refused
}

fn unzip(bytes: &[u8]) -> Option<Bytes> {
    let mut plain = Vec::new();
    GzDecoder::new(bytes).read_to_end(&mut plain).ok()?;
    Some(plain.into())
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" | "map" => "application/json",
        "webmanifest" => "application/manifest+json",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        "mp3" => "audio/mpeg",
        "ogg" => "audio/ogg",
        "wav" => "audio/wav",
        "glb" => "model/gltf-binary",
        _ => "application/octet-stream",
    }
}
