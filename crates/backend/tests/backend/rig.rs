//! A running backend, and requests to it.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use flate2::Compression;
use flate2::read::GzEncoder;
use matchlock_backend::{Backend, File, Front, Listing, Settings};
use matchlock_core::{Game, Mode, Moment, Outcome, Replicate, Schema, Setup, Step};
use matchlock_protocol::admission::Admission;
use matchlock_protocol::hosting::{
    HostError, Hosting, MatchEnded, MatchOrder, Metric, Placement, Reply, WebTransportPlace,
};
use matchlock_protocol::ticket::TicketKey;
use serde_json::Value;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

pub const ADMIN_TOKEN: &str = "open-sesame";
pub const PAGE: &str = "<!doctype html><title>Lobby</title>";
pub const CONTENT: &[u8] = b"packed content";

pub struct Idle;

#[derive(Clone, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Switch {
    on: bool,
}

impl Game for Idle {
    const NAME: &'static str = "idle";

    type Content = ();
    type World = Switch;
    type Input = Switch;
    type Event = ();

    fn modes(_: &()) -> Vec<Mode> {
        vec![
            Mode::new("lesson", [1]).local(),
            Mode::new("trio", [2, 1]),
            Mode::new("crowd", [64, 64]),
            Mode::new("siege", [2]).with_enemies(5),
        ]
    }

    fn start(_: &Setup<Self>) -> Switch {
        Switch { on: false }
    }

    fn step(_: &mut Switch, _: &mut Step<Self>) {}

    fn outcome(_: &Switch, _: &Moment<Self>) -> Option<Outcome> {
        None
    }
}

#[derive(Default)]
pub struct OrderBook {
    pub orders: Mutex<Vec<MatchOrder>>,
    pub trouble: Mutex<Option<HostError>>,
}

impl OrderBook {
    fn reply<T: Send + 'static>(&self, value: T) -> Reply<'_, T> {
        Box::pin(std::future::ready(self.trouble.lock().unwrap().clone().map_or(Ok(value), Err)))
    }
}

impl Hosting for OrderBook {
    fn open(&self, order: MatchOrder) -> Reply<'_, Placement> {
        self.orders.lock().unwrap().push(order);
        let webtransport = Some(WebTransportPlace {
            address: (Ipv4Addr::UNSPECIFIED, 4001).into(),
            path: "/session".to_owned(),
            certificate_hashes: Vec::new(),
        });
        let (udp, websocket) = ((Ipv4Addr::UNSPECIFIED, 4000).into(), "/socket".to_owned());
        self.reply(Placement { udp, websocket, webtransport })
    }

    fn measure(&self) -> Reply<'_, Vec<Metric>> {
        self.reply(vec![Metric::new("ticks_total", "Ticks run.", 7), Metric::new("matches", "Running.", 1)])
    }
}

pub struct Rig {
    pub host: Arc<OrderBook>,
    pub key: TicketKey,
    backend: Backend,
    address: SocketAddr,
    runtime: Runtime,
    pub folder: TempDir,
}

impl Rig {
    pub fn new() -> Self {
        Self::with_countdown(Duration::from_secs(600))
    }

    pub fn with_countdown(countdown: Duration) -> Self {
        Self::start(countdown, Front::default(), TempDir::new().unwrap())
    }

    pub fn behind(front: Front) -> Self {
        Self::start(Duration::from_secs(600), front, TempDir::new().unwrap())
    }

    /// Another process, on the same disk.
    pub fn restart(self) -> Self {
        Self::start(Duration::from_secs(600), Front::default(), self.folder)
    }

    fn start(countdown: Duration, front: Front, folder: TempDir) -> Self {
        let mut zipped = Vec::new();
        GzEncoder::new(PAGE.as_bytes(), Compression::fast()).read_to_end(&mut zipped).unwrap();
        let page = File { path: "index.html", bytes: zipped.leak(), gzip: true };
        let pages = vec![page, File { path: "assets/main-1a2b.js", bytes: b"main", gzip: false }].leak();
        let bundle = &[File { path: "game.wasm", bytes: b"\0asm", gzip: false }];
        let game = Listing::new(
            Idle::NAME,
            &Schema::of::<Idle>().unwrap(),
            Idle::modes(&()),
            CONTENT.into(),
            bundle,
        );

        let (host, key) = (Arc::<OrderBook>::default(), TicketKey::new([1; 32]));
        let admin_token = ADMIN_TOKEN.parse().unwrap();
        let settings = Settings {
            pages,
            games: vec![game],
            countdown,
            key: key.clone(),
            admin_token,
            front,
            webtransport_port: Some(4001),
            replays: folder.path().to_owned(),
            spectator_delay: Duration::from_secs(30),
        };
        let backend = Backend::new(settings, host.clone());
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).unwrap();
        let address = listener.local_addr().unwrap();
        runtime.spawn(matchlock_backend::serve(listener, backend.router(Router::new()), None));
        Self { host, key, backend, address, runtime, folder }
    }

    pub fn get(&self, path: &str, headers: &[&str]) -> Answer {
        self.send(&format!("GET {path}"), headers, b"")
    }

    pub fn ask_for_ticket(&self, json: &str) -> Answer {
        self.send("POST /v1/tickets", &["Content-Type: application/json"], json.as_bytes())
    }

    pub fn admission(&self, json: &str) -> Admission {
        serde_json::from_value(self.ask_for_ticket(json).json()).unwrap()
    }

    pub fn send(&self, target: &str, headers: &[&str], body: &[u8]) -> Answer {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!(
            "{target} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n",
            body.len()
        );
        let (mut stream, mut bytes) = (TcpStream::connect(self.address).unwrap(), Vec::new());
        // A server that refuses a request may close before it has read all of it.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").expect("a response");
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Answer { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].to_vec() }
    }

    pub fn end(&self, ended: MatchEnded) {
        self.runtime.block_on(self.backend.match_ended(ended));
    }
}

pub struct Answer {
    pub status: u16,
    pub body: Vec<u8>,
    head: String,
}

impl Answer {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub fn is_problem(&self, status: u16, words: &str) {
        assert_eq!((self.status, self.header("content-type")), (status, Some("application/problem+json")));
        let problem = self.json();
        assert_eq!(problem["status"], status);
        assert!(problem["detail"].as_str().unwrap().contains(words), "{problem}");
    }
}
