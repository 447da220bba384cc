//! Who has a socket open on this server.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use matchlock_protocol::admission::PlayerId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::mailbox::{Mailbox, Parcel};
use crate::clock::Time;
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
}

#[derive(Default)]
struct State {
    listening: HashMap<PlayerId, Vec<Arc<Mailbox>>>,
    /// For each public channel, its members who are listening.
    audiences: HashMap<String, HashSet<PlayerId>>,
    sockets: usize,
    /// When each closed their last socket, and whether that has been acted on once.
    gone: HashMap<PlayerId, (Time, bool)>,
}

/// One socket's place. Dropping it gives that up.
pub struct Listener {
    context: Arc<Context>,
    player: PlayerId,
    pub mailbox: Arc<Mailbox>,
}

impl Default for Hub {
    fn default() -> Self {
        Self { state: Mutex::default(), strangers: Arc::new(Semaphore::new(MAX_STRANGERS)) }
    }
}

impl Hub {
    pub fn admit_stranger(&self) -> Result<OwnedSemaphorePermit> {
        let place = self.strangers.clone().try_acquire_owned().ok().filter(|_| self.sockets() < MAX_SOCKETS);
        place.ok_or_else(|| Problem::unavailable("the server has all the sockets that it can hold"))
    }

    pub fn wake(&self, player: PlayerId) {
        self.state().listening.get(&player).into_iter().flatten().for_each(|mailbox| mailbox.wake());
    }

    /// To those of the players who are listening.
    pub fn post(&self, players: &[PlayerId], parcel: &Arc<Parcel>) {
        for players in players.chunks(256) {
            let state = self.state();
            let mailboxes = players.iter().filter_map(|player| state.listening.get(player)).flatten();
            mailboxes.for_each(|mailbox| mailbox.put(parcel));
        }
    }

    pub fn everyone(&self) -> Vec<PlayerId> {
        self.state().listening.keys().copied().collect()
    }

    pub fn audience(&self, channel: &str) -> Vec<PlayerId> {
        self.state().audiences.get(channel).into_iter().flatten().copied().collect()
    }

    pub fn is_listening(&self, player: PlayerId) -> bool {
        self.state().listening.contains_key(&player)
    }

    pub fn sockets(&self) -> usize {
        self.state().sockets
    }

    /// Those who have now been gone for `short`, and those gone for `long`. Each is given once in each list.
    pub fn take_gone(&self, now: Time, short: Duration, long: Duration) -> [Vec<PlayerId>; 2] {
        let [mut lately, mut long_ago] = [Vec::new(), Vec::new()];
        self.state().gone.retain(|&player, (since, is_noted)| {
            if now >= *since + short && !std::mem::replace(is_noted, true) {
                lately.push(player);
            }
            let is_over = now >= *since + long;
            long_ago.extend(is_over.then_some(player));
            !is_over
        });
        [lately, long_ago]
    }

    /// The player has shown that they are there, with or without a socket.
    pub fn note_present(&self, player: PlayerId) {
        self.state().gone.remove(&player);
    }

    /// Unless they have a socket open.
    pub fn note_gone(&self, player: PlayerId, since: Time) {
        let mut state = self.state();
        if !state.listening.contains_key(&player) {
            state.gone.insert(player, (since, false));
        }
    }

    pub fn is_gone(&self, player: PlayerId) -> bool {
        self.state().gone.contains_key(&player)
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
    pub fn new(context: &Arc<Context>, player: PlayerId) -> Result<Self> {
        let (mut state, mailbox) = (context.hub.state(), Arc::<Mailbox>::default());
        let mailboxes = state.listening.entry(player).or_insert_with(|| Vec::with_capacity(1));
        if mailboxes.len() >= SOCKETS_A_PLAYER {
            let detail = format!("an account can have {SOCKETS_A_PLAYER} sockets open");
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, detail));
        }
        mailboxes.push(mailbox.clone());
        if mailboxes.len() == 1 {
            presence::note(context, player);
        }
        state.sockets += 1;
        state.gone.remove(&player);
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
            state.gone.insert(self.player, (self.context.settings.clock.now(), false));
            presence::note(&self.context, self.player);
        }
    }
}
