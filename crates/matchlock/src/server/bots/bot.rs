//! One client, from the lobby to its last match.

use std::sync::Arc;
use std::time::Duration;

use matchlock_client::{App, Autopilot, Content, Screen, Status};
use matchlock_core::Game;
use matchlock_protocol::{CloseReason, LINK_TIMEOUT};

use super::Summary;
use super::lobby::Lobby;
use crate::server::failure::Result;
use crate::session::Native;

/// A bot that has heard nothing for this long when its time is up was not playing.
const CUT_OFF: Duration = Duration::from_secs(3);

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
        };
        content.into_iter().for_each(|content| bot.app.preload(content));
        bot.queue();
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
            summary.add_error(problem.unwrap_or("the match was over before it was joined"));
            return false;
        }

        let Some(client) = self.app.client() else { return true };
        if client.welcome().is_some() && !self.has_joined {
            self.has_joined = true;
            summary.joined += 1;
        }
        if matches!(client.status(), Status::Finished(_)) && client.is_closed() {
            summary.results += 1;
            self.leave(summary);
            if !self.plays_again {
                return false;
            }
            self.queue();
        } else if client.silence() >= LINK_TIMEOUT {
            // The app would go on trying for minutes, which suits a player and not a load test.
            summary.add_error(&CloseReason::TimedOut.to_string());
            self.leave(summary);
            return false;
        }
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

    fn queue(&mut self) {
        (self.autopilot, self.is_queueing) = (Autopilot::new(), true);
        self.lobby.queue();
    }
}
