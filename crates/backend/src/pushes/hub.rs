//! Who has a socket open on this node.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use matchlock_protocol::admission::PlayerId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::mailbox::{Mailbox, Parcel};
use super::reboots::Reboots;
use crate::accounts::Session;
use crate::context::Context;
use crate::presence;
use crate::problem::{Problem, Result};

const MAX_SOCKETS: usize = 200_000;
const SOCKETS_A_PLAYER: usize = 32;

/// Those that have yet to show a token.
const MAX_STRANGERS: usize = 16_384;

pub struct Hub {
    state: Mutex<State>,
    strangers: Arc<Semaphore>,
    pub(super) reboots: Reboots,
}

#[derive(Default)]
struct State {
    listening: HashMap<PlayerId, Vec<Arc<Mailbox>>>,
    /// For each public channel, its members who are listening.
    audiences: HashMap<String, HashSet<PlayerId>>,
    sockets: usize,
}

/// One socket's place. Dropping it gives that up.
pub struct Listener {
    context: Arc<Context>,
    player: PlayerId,
    pub mailbox: Arc<Mailbox>,
}

impl Default for Hub {
    fn default() -> Self {
        let strangers = Arc::new(Semaphore::new(MAX_STRANGERS));
        Self { state: Mutex::default(), strangers, reboots: Reboots::default() }
    }
}

impl Hub {
    pub fn admit_stranger(&self) -> Result<OwnedSemaphorePermit> {
        let place = self.strangers.clone().try_acquire_owned().ok().filter(|_| self.sockets() < MAX_SOCKETS);
        place.ok_or_else(|| Problem::unavailable("the server has all the sockets that it can hold"))
    }

    pub fn wake(&self, player: PlayerId) {
        self.each_mailbox(&[player], Mailbox::wake);
    }

    /// To those of the players who are listening.
    pub fn post(&self, players: &[PlayerId], parcel: &Arc<Parcel>) {
        self.each_mailbox(players, |mailbox| mailbox.put(parcel));
    }

    /// Their sockets write what they have, and close with the advice to connect again.
    pub fn dismiss(&self, players: &[PlayerId]) {
        self.each_mailbox(players, Mailbox::dismiss);
    }

    pub(super) fn each_mailbox(&self, players: &[PlayerId], visit: impl Fn(&Mailbox)) {
        for players in players.chunks(256) {
            let state = self.state();
            let mailboxes = players.iter().filter_map(|player| state.listening.get(player)).flatten();
            mailboxes.for_each(|mailbox| visit(mailbox));
        }
    }

    pub fn everyone(&self) -> Vec<PlayerId> {
        self.state().listening.keys().copied().collect()
    }

    pub fn audience(&self, channel: &str) -> Vec<PlayerId> {
        self.state().audiences.get(channel).into_iter().flatten().copied().collect()
    }

    pub fn has_audience(&self, channel: &str) -> bool {
        self.state().audiences.get(channel).is_some_and(|audience| !audience.is_empty())
    }

    pub fn is_listening(&self, player: PlayerId) -> bool {
        self.state().listening.contains_key(&player)
    }

    pub fn sockets(&self) -> usize {
        self.state().sockets
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn tune(&mut self, player: PlayerId, channels: Vec<String>) {
        self.audiences.values_mut().for_each(|audience| _ = audience.remove(&player));
        channels
            .into_iter()
            .for_each(|channel| _ = self.audiences.entry(channel).or_default().insert(player));
    }
}

impl Listener {
    pub fn new(context: &Arc<Context>, session: Session) -> Result<Self> {
        let (player, mailbox) = (session.player, Arc::new(Mailbox::new(session)));
        let mut state = context.hub.state();
        let mailboxes = state.listening.entry(player).or_insert_with(|| Vec::with_capacity(1));
        if mailboxes.len() >= SOCKETS_A_PLAYER {
            let detail = format!("an account can have {SOCKETS_A_PLAYER} sockets open");
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, detail));
        }
        mailboxes.push(mailbox.clone());
        if mailboxes.len() == 1 {
            presence::note_visit(context, player);
        }
        state.sockets += 1;
        Ok(Self { context: context.clone(), player, mailbox })
    }

    /// From now on the player hears these public channels, and no others.
    pub fn tune(&self, channels: Vec<String>) {
        self.context.hub.state().tune(self.player, channels);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let mut state = self.context.hub.state();
        state.sockets -= 1;
        let mailboxes = state.listening.entry(self.player).or_default();
        mailboxes.retain(|mailbox| !Arc::ptr_eq(mailbox, &self.mailbox));
        if mailboxes.is_empty() {
            state.listening.remove(&self.player);
            state.tune(self.player, Vec::new());
            presence::note_visit(&self.context, self.player);
        }
    }
}
