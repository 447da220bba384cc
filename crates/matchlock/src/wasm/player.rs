//! The client, run by calls from a browser's worker.

use std::sync::Arc;
use std::time::Duration;

use matchlock_client::{self as client, App, Content, Impaired, Impairment, Response};
use matchlock_core::Game;
use matchlock_local::LocalMatch;
use matchlock_protocol::TransportState;
use matchlock_protocol::message::Occupant;
use serde_bytes::ByteBuf;

use super::Service;
use super::abridger::Abridger;
use super::browser::Browser;
use super::link::{Link, Socket};
use super::protocol::{Call, LinkId, Member, News, Reply, Screen, Time, little_endian};

pub struct Player<G: Game> {
    app: App<G, Browser>,
    preloaded: Option<Arc<Content<G>>>,
    /// The app's time, which never goes back.
    now: Duration,
    /// What the page last heard.
    screen: Screen,
    /// Likewise, and nothing until the page has the briefing of this match.
    roster: Option<Vec<Occupant>>,
    /// What the page has asked for, and has yet to hear.
    answers: Vec<News>,
    abridger: Abridger,
}

impl<G: Game> Service for Player<G> {
    type Call = (Time, Call);
    type Reply = Reply;

    fn start() -> Result<Self, String> {
        Ok(Self {
            app: App::new(Browser::default()).map_err(|cause| cause.to_string())?,
            preloaded: None,
            now: Duration::ZERO,
            screen: Screen::Lobby { problem: None },
            roster: None,
            answers: Vec::new(),
            abridger: Abridger::default(),
        })
    }

    fn answer(&mut self, (now, call): (Time, Call)) -> Result<Reply, String> {
        let frame = self.obey(call)?;
        self.update(duration(now)?);
        let news = self.news();
        let is_busy = matches!(self.screen, Screen::Joining | Screen::Match { .. });
        let wake = is_busy.then(|| self.app.next_update().as_secs_f64() * 1000.0);
        Ok(Reply { errands: self.app.platform_mut().errands.take(), news, frame, wake })
    }
}

impl<G: Game> Player<G> {
    /// Returns the frame, if the call is for one and there is one.
    fn obey(&mut self, call: Call) -> Result<Option<ByteBuf>, String> {
        match call {
            Call::Frame(moment) => return Ok(self.frame(duration(moment)?)),
            Call::Enter(pass) => self.app.enter(pass),
            Call::Preload { id, packed } => {
                let content = Arc::new(Content::unpack(packed.into_vec(), &id)?);
                self.app.preload(self.preloaded.insert(content).clone());
            }
            Call::PlayLocally { mode, name, seed } => self.play_locally(&mode, &name, seed.into())?,
            Call::Leave => self.app.leave(),
            Call::Impair { round_trip_ms, loss_percent } => self.impair(Impairment {
                round_trip: Duration::from_millis(round_trip_ms.into()),
                loss: f64::from(loss_percent) / 100.0,
            }),
            Call::Measure => {
                let statistics = self.app.client().map(|client| News::Statistics(client.statistics()));
                self.answers.extend(statistics);
            }
            Call::Bookmark(note) => self.app.bookmark(&note),
            Call::Save => {
                let file = self.app.client_mut().and_then(|client| client.save_recording());
                self.answers.push(News::Recording(file.map(Into::into)));
            }
            Call::Input(values) => {
                if let Some(client) = self.app.client_mut() {
                    client.set_input_values(&values);
                }
            }
            Call::Response { status, body } => {
                self.app.platform_mut().response = Some(Ok(Response { status, body: body.into_vec() }));
            }
            Call::RequestFailed(cause) => self.app.platform_mut().response = Some(Err(cause)),
            Call::Opened(id) => self.on_link(id, |link| link.change(TransportState::Open)),
            Call::Packet(id, packet) => self.on_link(id, |link| link.deliver(packet.into_vec())),
            Call::Closed(id, cause) => self.on_link(id, |link| link.change(TransportState::Closed(cause))),
            Call::Update => {}
        }
        Ok(None)
    }

    fn play_locally(&mut self, mode: &str, name: &str, seed: u64) -> Result<(), String> {
        let content = self.preloaded.clone().ok_or("the game's content is not loaded")?;
        let room = LocalMatch::new(self.app.schema().clone(), &content, mode, name, seed);
        let link = Link::Local(room.map_err(|cause| cause.to_string())?);
        let impairment = self.app.platform_mut().impairment;
        self.app.join(Impaired::new(link, impairment), content);
        Ok(())
    }

    fn impair(&mut self, impairment: Impairment) {
        self.app.platform_mut().impairment = impairment;
        if let Some(client) = self.app.client_mut() {
            client.transport_mut().impairment = impairment;
        }
    }

    fn link(&mut self) -> Option<&mut Link> {
        self.app.client_mut().map(|client| &mut client.transport_mut().inner)
    }

    fn on_link(&mut self, id: LinkId, act: impl FnOnce(&mut Socket)) {
        match self.link() {
            Some(Link::Remote(socket)) if socket.id == id => act(socket),
            _ => {}
        }
    }

    fn update(&mut self, now: Duration) {
        self.now = self.now.max(now);
        self.app.update(self.now);
        self.app.keep_recording();
    }

    fn frame(&mut self, moment: Duration) -> Option<ByteBuf> {
        // The prediction spans one tick, so it must reach this moment and go no further.
        self.update(moment);
        let frame = self.app.client_mut()?.frame(moment).filter(|frame| !frame.tables[0].ids().is_empty())?;
        Some(little_endian(self.abridger.abridge(frame)))
    }

    fn news(&mut self) -> Vec<News> {
        let mut news = std::mem::take(&mut self.answers);
        let local = matches!(self.link(), Some(Link::Local(_)));
        let (screen, welcome) = match self.app.screen() {
            client::Screen::Lobby { problem } => (Screen::Lobby { problem: problem.map(Into::into) }, None),
            client::Screen::Joining => (Screen::Joining, None),
            client::Screen::Match { welcome } => {
                let catching_up =
                    self.app.client().and_then(|it| it.catching_up()).map(|share| (share * 100.0) as u8);
                (Screen::Match { cut_off: self.app.is_cut_off(), catching_up }, Some(welcome))
            }
            client::Screen::Result { welcome, outcome } => {
                (Screen::Result { outcome: outcome.clone() }, Some(welcome))
            }
        };
        if let Some(welcome) = welcome.filter(|welcome| self.roster.as_ref() != Some(&welcome.roster)) {
            if self.roster.replace(welcome.roster.clone()).is_none() {
                self.abridger = Abridger::default();
                news.push(News::Briefing {
                    shapes: Box::new(self.app.schema().shapes.clone()),
                    tick_rate: G::TICK_RATE,
                    content: self.app.content().unwrap_or_default().to_vec().into(),
                    mode: welcome.terms.mode.clone(),
                    seat: welcome.seat,
                    enemies: welcome.terms.teams.get(usize::from(welcome.terms.open_seats)).copied(),
                    local,
                    replay: self.app.match_id().map(|id| id.0.to_string()),
                });
            }
            let seats = welcome.roster.iter().cloned().zip(&welcome.terms.teams);
            let members = seats.map(|(Occupant { name, bot }, &team)| Member { name, team, bot });
            news.push(News::Roster(members.collect()));
        }
        self.roster.take_if(|_| welcome.is_none());
        if screen != self.screen {
            self.screen = screen.clone();
            news.push(News::Screen(screen));
        }
        news
    }
}

/// A century, which leaves room for any sum of times.
const LATEST: Time = 3e12;

fn duration(time: Time) -> Result<Duration, String> {
    if (0.0..=LATEST).contains(&time) {
        Ok(Duration::from_secs_f64(time / 1000.0))
    } else {
        Err(format!("{time} is not a time in milliseconds"))
    }
}
