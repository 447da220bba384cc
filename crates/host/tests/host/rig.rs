//! A running host, and players for it.

use std::cell::Cell;
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use axum::Router;
use axum::serve::ListenerExt;
use matchlock_client::{Client, Status};
use matchlock_core::{Game, Image, Mode, Schema, Seat, Terms};
use matchlock_host::{Host, HostedGame, Settings};
use matchlock_net::udp::{UdpTransport, connect_token};
use matchlock_net::websocket::WebSocketTransport;
use matchlock_protocol::Transport;
use matchlock_protocol::admission::{ContentId, MatchId, PlayerId, WebTransport};
use matchlock_protocol::hosting::{Ending, HostError, Hosting, MatchOrder, Placement};
use matchlock_protocol::ticket::{TICKET_LIFETIME, Ticket, TicketKey};
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

use crate::backend::Backend;
use crate::browser::Browser;
use crate::game::{Buttons, Input, World};

/// The packed form of a handicap of zero.
pub const CONTENT: [u8; 1] = [0];

const PATIENCE: Duration = Duration::from_secs(30);

/// The pace of a test's clients.
const FRAME: Duration = Duration::from_millis(2);

#[derive(Debug, Clone, Copy)]
pub enum Way {
    Udp,
    WebSocket,
    WebTransport,
}

pub const WAYS: [Way; 3] = [Way::Udp, Way::WebSocket, Way::WebTransport];

/// Runs `frame` again and again until it says that `what` has happened.
#[track_caller]
pub fn until(what: &str, mut frame: impl FnMut() -> bool) {
    let began = Instant::now();
    while !frame() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::park_timeout(FRAME);
    }
}

pub fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap()
}

pub fn schema() -> Schema {
    Schema::of::<Buttons>().unwrap()
}

/// Serves a router on a free port.
pub fn serve(runtime: &Runtime, router: Router) -> SocketAddr {
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).unwrap();
    let address = listener.local_addr().unwrap();
    runtime
        .spawn(axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).into_future());
    address
}

#[derive(Debug, Clone)]
pub struct Match {
    pub id: MatchId,
    pub placement: Placement,
}

impl Match {
    pub fn webtransport(&self) -> WebTransport {
        let place = self.placement.webtransport.clone().unwrap();
        let url = format!("https://{}{}", place.address, place.path);
        WebTransport { url, certificate_hashes: place.certificate_hashes }
    }
}

/// One tick thread has every match.
pub struct Rig {
    pub key: TicketKey,
    pub host: Arc<Host>,
    pub backend: Arc<Backend>,
    pub http: SocketAddr,
    last_number: Cell<u64>,
    pub runtime: Runtime,
    pub folder: TempDir,
}

impl Rig {
    pub fn new() -> Self {
        Self::with(Settings::default())
    }

    pub fn with(settings: Settings) -> Self {
        let rig = Self::without_courier(settings, tempfile::tempdir().unwrap());
        rig.start_courier();
        rig
    }

    pub fn without_courier(settings: Settings, folder: TempDir) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let (key, backend) = (TicketKey::new([1; 32]), Arc::new(Backend::new()));
        let game = HostedGame::new::<Buttons>(Arc::new(schema()), Arc::new(0), &CONTENT);
        let (webtransport, spool) = (Some(settings.udp), Some(folder.path().to_owned()));
        let settings = Settings { threads: NonZeroUsize::MIN, webtransport, spool, ..settings };
        let host = Arc::new(runtime.block_on(async { Host::start(&settings, vec![game], &key) }).unwrap());
        let http = serve(&runtime, host.router());
        Self { key, host, backend, http, last_number: Cell::new(0), runtime, folder }
    }

    pub fn start_courier(&self) {
        let (host, backend) = (self.host.clone(), self.backend.clone());
        self.runtime.spawn(async move { host.courier(&*backend).await });
    }

    pub fn open(&self) -> Match {
        self.open_mode("duel").unwrap()
    }

    pub fn open_mode(&self, name: &str) -> Result<Match, HostError> {
        self.place(self.order(name))
    }

    /// For a match with a new id.
    pub fn order(&self, mode: &str) -> MatchOrder {
        let mode = Mode::find(&Buttons::modes(&0), Some(mode)).unwrap();
        let terms = Terms::new(&mode, Buttons::TICK_RATE, 0, Duration::ZERO).unwrap();
        let (id, game) = (MatchId(self.next_number()), Buttons::NAME.to_owned());
        MatchOrder { id, game, content: ContentId::of(&CONTENT), tuned: None, terms }
    }

    pub fn place(&self, order: MatchOrder) -> Result<Match, HostError> {
        Ok(Match { id: order.id, placement: self.runtime.block_on(self.host.open(order))? })
    }

    /// A match that a player has just won.
    pub fn won(&self) -> Match {
        let game = self.open();
        self.join(&game, 0, Way::Udp).press(Input { win: true, ..Input::default() });
        game
    }

    pub fn matches(&self) -> Vec<MatchId> {
        self.runtime.block_on(self.host.matches()).unwrap()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn ticket(&self, game: &Match, seat: u8) -> Ticket {
        let (serial, expires) = (self.next_number(), (unix_time() + TICKET_LIFETIME).as_secs());
        Ticket {
            match_id: game.id,
            seat: Seat(seat),
            player: PlayerId(0xada0 + u64::from(seat)),
            serial,
            expires,
            name: "Ada".to_owned(),
        }
    }

    /// Begins a link with any text for a ticket.
    pub fn dial(&self, game: &Match, ticket: &str, way: Way) -> Box<dyn Transport> {
        let Placement { udp, websocket, .. } = &game.placement;
        let url = format!("ws://{}{websocket}", self.http);
        match way {
            Way::Udp => {
                Box::new(UdpTransport::connect(&connect_token(ticket, *udp, &self.key, unix_time())).unwrap())
            }
            Way::WebSocket => Box::new(WebSocketTransport::connect(&url, self.http, ticket).unwrap()),
            Way::WebTransport => Box::new(Browser::connect(&self.runtime, &game.webtransport(), ticket)),
        }
    }

    pub fn show(&self, game: &Match, ticket: &Ticket, way: Way) -> Player {
        Player::new(self.dial(game, &ticket.sign(&self.key), way))
    }

    pub fn join(&self, game: &Match, seat: u8, way: Way) -> Player {
        let mut player = self.show(game, &self.ticket(game, seat), way);
        player.plays_on();
        player
    }

    pub fn metric(&self, name: &str) -> u64 {
        let metrics = self.runtime.block_on(self.host.measure()).unwrap();
        metrics.iter().find(|metric| metric.name == format!("matchlock_{name}")).expect(name).value as u64
    }

    #[track_caller]
    pub fn next_ending(&self) -> (MatchId, Ending) {
        until("a match to end", || !self.backend.books().endings.is_empty());
        let ended = self.backend.books().endings.remove(0);
        (ended.id, ended.ending)
    }

    pub fn shut_down(&self) {
        self.runtime.block_on(self.host.shut_down());
    }

    fn next_number(&self) -> u64 {
        self.last_number.update(|number| number + 1);
        self.last_number.get()
    }
}

pub struct Player {
    pub client: Client<Buttons, Box<dyn Transport>>,
    began: Instant,
}

impl Player {
    pub fn new(transport: Box<dyn Transport>) -> Self {
        Self::of_version(schema(), transport)
    }

    pub fn of_version(schema: Schema, transport: Box<dyn Transport>) -> Self {
        let mut client = Client::new(Arc::new(schema), Arc::new(0), transport);
        client.set_input(Input::default());
        Self { client, began: Instant::now() }
    }

    pub fn update(&mut self) {
        self.client.update(self.began.elapsed());
    }

    pub fn world(&self) -> World {
        let (mut image, mut world) = (Image::new(self.client.schema()), Schema::blank());
        self.client.received(&mut image);
        image.restore(&mut world);
        world
    }

    /// Waits for twenty more snapshots.
    #[track_caller]
    pub fn plays_on(&mut self) {
        self.update();
        let goal = self.client.statistics().snapshots + 20;
        until("more snapshots", || {
            self.update();
            assert!(!self.client.is_closed(), "{:?}", self.client.status());
            self.client.statistics().snapshots >= goal
        });
    }

    /// Waits for the link to end.
    #[track_caller]
    pub fn ends(&mut self) -> Status<'_> {
        until("the link to end", || {
            self.update();
            self.client.is_closed()
        });
        self.client.status()
    }

    /// Holds these controls until the link ends.
    #[track_caller]
    pub fn press(&mut self, input: Input) {
        self.client.set_input(input);
        self.ends();
    }

    #[track_caller]
    pub fn is_told(&mut self, reason: impl ToString) {
        match self.ends() {
            Status::Lost(why) => assert_eq!(why.to_string(), reason.to_string()),
            other => panic!("the link ended with {other:?}"),
        }
    }
}
