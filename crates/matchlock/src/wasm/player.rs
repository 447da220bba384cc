//! The client, run by calls from a browser's worker.

use std::time::Duration;

use matchlock_client::{self as client, App, Response};
use matchlock_core::Game;
use matchlock_protocol::TransportState;
use matchlock_protocol::admission::TicketRequest;
use matchlock_protocol::message::Occupant;
use serde_bytes::ByteBuf;

use super::Service;
use super::browser::{Browser, Link};
use super::protocol::{Call, LinkId, Member, News, Reply, Screen, Time};

pub struct Player<G: Game> {
    app: App<G, Browser>,
    /// The app's time, which never goes back.
    now: Duration,
    /// What the page last heard.
    screen: Screen,
    /// Likewise, and nothing until the page has the briefing of this match.
    roster: Option<Vec<Occupant>>,
    flattened: Vec<f64>,
}

impl<G: Game> Service for Player<G> {
    type Call = (Time, Call);
    type Reply = Reply;

    fn start() -> Result<Self, String> {
        Ok(Self {
            app: App::new(Browser::default()).map_err(|cause| cause.to_string())?,
            now: Duration::ZERO,
            screen: Screen::Lobby { problem: None },
            roster: None,
            flattened: Vec::new(),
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
            Call::Play { mode, name } => self.app.play(TicketRequest { mode, name, ..Default::default() }),
            Call::Leave => self.app.leave(),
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

    fn on_link(&mut self, id: LinkId, act: impl FnOnce(&mut Link)) {
        let link = self.app.client_mut().map(|client| client.transport_mut());
        if let Some(link) = link.filter(|link| link.id == id) {
            act(link);
        }
    }

    fn update(&mut self, now: Duration) {
        self.now = self.now.max(now);
        self.app.update(self.now);
    }

    fn frame(&mut self, moment: Duration) -> Option<ByteBuf> {
        // The prediction spans one tick, so it must reach this moment and go no further.
        self.update(moment);
        let frame = self.app.client_mut()?.frame(moment);
        frame.filter(|frame| !frame.tables[0].ids().is_empty())?.flatten(&mut self.flattened);
        let numbers: Vec<_> = self.flattened.iter().map(|number| number.to_le_bytes()).collect();
        Some(numbers.into_flattened().into())
    }

    fn news(&mut self) -> Vec<News> {
        let (screen, welcome) = match self.app.screen() {
            client::Screen::Lobby { problem } => (Screen::Lobby { problem: problem.map(Into::into) }, None),
            client::Screen::Joining => (Screen::Joining, None),
            client::Screen::Match { welcome } => {
                (Screen::Match { cut_off: self.app.is_cut_off() }, Some(welcome))
            }
            client::Screen::Result { welcome, outcome } => {
                (Screen::Result { outcome: outcome.clone() }, Some(welcome))
            }
        };
        let mut news = Vec::new();
        if let Some(welcome) = welcome.filter(|welcome| self.roster.as_ref() != Some(&welcome.roster)) {
            if self.roster.replace(welcome.roster.clone()).is_none() {
                news.push(News::Briefing {
                    shapes: Box::new(self.app.schema().shapes.clone()),
                    tick_rate: G::TICK_RATE,
                    content: self.app.content().unwrap_or_default().to_vec().into(),
                    mode: welcome.terms.mode.clone(),
                    seat: welcome.seat,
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
