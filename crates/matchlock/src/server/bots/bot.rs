//! One client, from the lobby to its last match.

use std::sync::Arc;
use std::time::Duration;

use matchlock_client::{App, Autopilot, Content, Screen, Status};
use matchlock_core::Game;
use matchlock_protocol::CloseReason;

use super::Summary;
use super::lobby::{Lobby, PATIENCE, Wish};
use crate::server::failure::Result;
use crate::session::Native;

/// A bot that has heard nothing for this long when its time is up was not playing.
const CUT_OFF: Duration = Duration::from_secs(3);

/// How many seats in a row may come to nothing.
const SETBACKS: u32 = 5;

const LOBBY_INTERVAL: Duration = Duration::from_millis(20);

pub struct Bot<G: Game> {
    /// When the next update should run.
    pub due: Duration,
    lobby: Lobby,
    is_queueing: bool,
    app: App<G, Native>,
    autopilot: Autopilot<G>,
    plays_again: bool,
    has_joined: bool,
    setbacks: u32,
}

impl<G: Game> Bot<G> {
    pub fn new(
        lobby: Lobby,
        platform: Native,
        content: Option<Arc<Content<G>>>,
        plays_again: bool,
    ) -> Result<Self> {
        let (app, autopilot) = (App::new(platform)?, Autopilot::new());
        let mut bot = Self {
            due: Duration::ZERO,
            lobby,
            is_queueing: true,
            app,
            autopilot,
            plays_again,
            has_joined: false,
            setbacks: 0,
        };
        content.into_iter().for_each(|content| bot.app.preload(content));
        bot.queue(Wish::NextMatch);
        Ok(bot)
    }

    /// Returns whether the bot goes on.
    pub fn update(&mut self, now: Duration, summary: &mut Summary) -> bool {
        if self.is_queueing {
            match self.lobby.pass() {
                Some(Ok(pass)) => self.app.enter(pass),
                Some(Err(cause)) => {
                    summary.add_error(&cause);
                    return false;
                }
                None => {
                    self.due = now + LOBBY_INTERVAL;
                    return true;
                }
            }
            self.is_queueing = false;
        }
        if let Some(client) = self.app.client_mut() {
            self.autopilot.drive(client, now);
        }
        // An app that loses its link lets its client go, and the client's counts with it.
        let before = self.app.client().map(|client| client.statistics());
        self.app.update(now);
        self.due = self.app.next_update();
        if let Screen::Lobby { problem } = self.app.screen() {
            summary.add_link(before.unwrap_or_default());
            return self.recover(problem.map(str::to_owned), before.is_some(), summary);
        }

        let Some(client) = self.app.client() else { return true };
        if client.welcome().is_some() && !self.has_joined {
            self.has_joined = true;
            summary.joined += 1;
        }
        if matches!(client.status(), Status::Finished(_)) && client.is_closed() {
            summary.results += 1;
            self.setbacks = 0;
            self.leave(summary);
            if !self.plays_again {
                return false;
            }
            self.queue(Wish::NextMatch);
        } else if client.silence() >= PATIENCE {
            // The app would go on trying for minutes, which suits a player and not a load test.
            summary.add_error(&format!("nothing was heard for {} seconds", PATIENCE.as_secs()));
            self.leave(summary);
            return false;
        }
        true
    }

    /// Goes on from the lobby as a player would, unless the game or its server is at fault, or this was its one
    /// match. Returns whether it does.
    fn recover(&mut self, problem: Option<String>, was_linked: bool, summary: &mut Summary) -> bool {
        let endings =
            [CloseReason::MatchOver, CloseReason::Lost, CloseReason::Shutdown, CloseReason::Stopped];
        let is_over = problem.as_ref().is_none_or(|cause| endings.iter().any(|it| it.to_string() == *cause));
        self.setbacks += 1;
        if self.setbacks == SETBACKS || (was_linked && !(is_over && self.plays_again)) {
            summary.add_error(problem.as_deref().unwrap_or("the match was over before it was joined"));
            return false;
        }
        summary.unfinished += u64::from(is_over);
        self.queue(if is_over { Wish::NextMatch } else { Wish::SameSeat });
        true
    }

    /// The time is up.
    pub fn stop(mut self, summary: &mut Summary) {
        if self.app.client().is_some_and(|client| client.silence() >= CUT_OFF) {
            summary.add_error("the server had fallen silent");
        }
        self.leave(summary);
    }

    fn leave(&mut self, summary: &mut Summary) {
        summary.add_link(self.app.client().map(|client| client.statistics()).unwrap_or_default());
        self.app.leave();
    }

    fn queue(&mut self, wish: Wish) {
        (self.autopilot, self.is_queueing) = (Autopilot::new(), true);
        self.lobby.ask(wish);
    }
}
