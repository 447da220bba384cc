//! The pages and the games' bundles, from memory.

use std::collections::BTreeMap;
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
use percent_encoding::percent_decode_str;

use crate::context::Context;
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

/// A game's view and wasm.
#[derive(Clone)]
pub struct Bundle {
    game: &'static str,
    /// It changes with the files, so that a browser may keep them for ever.
    path: String,
    files: Folder,
}

type Folder = BTreeMap<String, Served>;

#[derive(Clone)]
struct Served {
    bytes: Bytes,
    gzip: bool,
    media_type: &'static str,
    /// Weak, since it stands for both encodings.
    tag: String,
    /// Made when a client that does not take gzip first asks.
    unzipped: OnceLock<Option<Bytes>>,
}

fn folder(files: &[File]) -> Folder {
    files.iter().map(|file| Served::named(file.path, Bytes::from_static(file.bytes), file.gzip)).collect()
}

impl Bundle {
    pub fn new(game: &'static str, files: &[File]) -> Self {
        Self::of(game, folder(files))
    }

    /// The same rules, with another view.
    pub fn with_view(self, view: Vec<(String, Vec<u8>)>) -> Self {
        let view = view.into_iter().map(|(path, bytes)| Served::named(&path, bytes.into(), false));
        let rules = self.files.into_iter().filter(|(path, _)| path == "game.wasm" || path == "editor.wasm");
        Self::of(self.game, view.chain(rules).collect())
    }

    fn of(game: &'static str, files: Folder) -> Self {
        let mut hasher = blake3::Hasher::new();
        for (path, file) in &files {
            hasher.update(path.as_bytes()).update(file.tag.as_bytes());
        }
        Self { game, path: format!("/games/{game}/{}", &hasher.finalize().to_hex()[..16]), files }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    fn find(&self, path: &str) -> Option<&Served> {
        self.files.get(path.strip_prefix(&self.path)?.strip_prefix('/')?)
    }
}

pub fn router(context: &Arc<Context>) -> Router {
    Router::new().fallback(serve).with_state((Arc::new(folder(context.settings.pages)), context.clone()))
}

async fn serve(
    State((pages, context)): State<(Arc<Folder>, Arc<Context>)>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let (path, games) = (percent_decode_str(uri.path()).decode_utf8_lossy(), context.catalog.games());
    let index = format!("{}/index.html", path.trim_end_matches('/'));
    let page = [&*path, &index].into_iter().find_map(|path| pages.get(path.strip_prefix('/')?));
    // Vite puts a hash in the name of each file in `assets`.
    let caching = if page.is_none() || path.starts_with("/assets/") { FOR_EVER } else { "no-cache" };
    match page.or_else(|| games.iter().find_map(|game| game.bundle.find(&path))) {
        Some(served) if method == Method::GET || method == Method::HEAD => served.respond(&headers, caching),
        Some(_) => StatusCode::METHOD_NOT_ALLOWED.into_response(),
        None if path == "/" => {
            let detail = "this server was built without its pages: build it without MATCHLOCK_SKIP_WEB";
            Problem::new(StatusCode::NOT_FOUND, detail).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

impl Served {
    fn named(path: &str, bytes: Bytes, gzip: bool) -> (String, Self) {
        let tag = format!("W/\"{}\"", &blake3::hash(&bytes).to_hex()[..16]);
        (path.to_owned(), Self { bytes, gzip, media_type: media_type(path), tag, unzipped: OnceLock::new() })
    }

    fn respond(&self, request: &HeaderMap, caching: &str) -> Response {
        let caching = [(CACHE_CONTROL, caching), (ETAG, &self.tag), (VARY, "accept-encoding")];
        if items(request, IF_NONE_MATCH).any(|tag| tag == self.tag) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let media_type = [(CONTENT_TYPE, self.media_type)];
        if !self.gzip {
            (caching, media_type, self.bytes.clone()).into_response()
        } else if takes_gzip(request) {
            (caching, media_type, [(CONTENT_ENCODING, "gzip")], self.bytes.clone()).into_response()
        } else if let Some(bytes) = self.unzipped.get_or_init(|| unzip(&self.bytes)) {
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

pub fn takes_gzip(request: &HeaderMap) -> bool {
    items(request, ACCEPT_ENCODING).any(allows_gzip)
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
