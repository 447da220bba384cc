//! All that the backend knows of a game.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use matchlock_api::boot;
use matchlock_api::services::{Queue, Services};
use matchlock_core::{Compatibility, Mode, Schema};
use matchlock_protocol::admission::ContentId;

use crate::File;
use crate::chat::Filter;
use crate::http::Bundle;
use crate::problem::{Problem, Result};
use crate::text;

/// Makes a balance from the game's own and a designer's overrides. The error lists what is wrong.
type Tuner = dyn Fn(&str) -> std::result::Result<Balance, String> + Send + Sync;

pub struct Listing {
    pub(crate) name: &'static str,
    pub(crate) compatibility: Compatibility,
    pub(crate) tick_rate: u32,
    /// Whether its matches run on a studio's own servers.
    pub(crate) is_outside: bool,
    pub(crate) balance: Arc<Balance>,
    /// Without the words of its `filter`, which clients are not told.
    pub(crate) services: Services,
    pub(crate) filter: Filter,
    pub(crate) tuner: Arc<Tuner>,
    pub(crate) bundle: Bundle,
    /// Tells this listing from every other, for a game that is being worked on.
    draft: Option<String>,
    /// The columns that the log has said a result lacks.
    missed: Mutex<HashSet<String>>,
}

/// One version of what a game's rules read.
pub struct Balance {
    pub(crate) id: ContentId,
    pub(crate) packed: Vec<u8>,
    pub(crate) modes: Vec<Mode>,
}

impl Listing {
    /// `services` have passed their check, and `bundle` holds the game's view and wasm.
    pub fn new(
        name: &'static str,
        schema: &Schema,
        balance: Balance,
        services: Services,
        bundle: &'static [File],
    ) -> Self {
        Self::of(name, (schema.compatibility, schema.tick_rate), balance, services, bundle)
    }

    pub(super) fn of(
        name: &'static str,
        (compatibility, tick_rate): (Compatibility, u32),
        balance: Balance,
        mut services: Services,
        bundle: &'static [File],
    ) -> Self {
        if services.matchmaking.queues.is_empty() {
            services.matchmaking.queues =
                balance.modes.iter().filter(|mode| !mode.is_local).map(plain_queue).collect();
        }
        Self {
            name,
            compatibility,
            tick_rate,
            is_outside: false,
            balance: Arc::new(balance),
            filter: Filter::new(&std::mem::take(&mut services.social.filter)),
            services,
            tuner: Arc::new(|_| Err("this game's balance cannot be overridden".to_owned())),
            bundle: Bundle::new(name, bundle),
            draft: None,
            missed: Mutex::default(),
        }
    }

    #[must_use]
    pub fn with_tuner(
        self,
        tuner: impl Fn(&str) -> std::result::Result<Balance, String> + Send + Sync + 'static,
    ) -> Self {
        Self { tuner: Arc::new(tuner), ..self }
    }

    /// Shows these files in place of the view that is built in, and has pages reload whenever the game is offered anew.
    #[must_use]
    pub fn with_draft(self, view: Vec<(String, Vec<u8>)>) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self { bundle: self.bundle.with_view(view), draft: Some(now.to_string()), ..self }
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn queues_mut(&mut self) -> &mut [Queue] {
        &mut self.services.matchmaking.queues
    }

    /// The queue of this id, or the first.
    pub(crate) fn queue(&self, id: Option<&str>) -> Result<&Queue> {
        text::choose("queue", id, &self.services.matchmaking.queues, |queue| &queue.id)
    }

    /// Once for each version of the content.
    pub(crate) fn warn_of_missing(&self, column: &str) {
        if self.missed.lock().unwrap_or_else(PoisonError::into_inner).insert(column.to_owned()) {
            tracing::warn!(
                game = self.name,
                ?column,
                "the services name a column that a result does not have"
            );
        }
    }

    pub(crate) fn describe(&self) -> boot::Game {
        let mode = |mode: &Mode| boot::Mode {
            name: mode.name.clone(),
            map: mode.map.clone(),
            teams: mode.teams.clone(),
            enemies: mode.enemies,
            local: mode.is_local,
            authority: mode.authority.to_string(),
        };
        boot::Game {
            name: self.name.to_owned(),
            version: self.compatibility.version,
            modes: self.balance.modes.iter().map(mode).collect(),
            outside: self.is_outside,
            content: self.balance.id.to_string(),
            bundle: self.bundle.path().to_owned(),
            draft: self.draft.clone(),
        }
    }
}

impl Balance {
    pub fn new(packed: Vec<u8>, modes: Vec<Mode>) -> Self {
        Self { id: ContentId::of(&packed), packed, modes }
    }

    /// The mode of this name, or the first that a server runs.
    pub(crate) fn hosted_mode(&self, name: Option<&str>) -> Result<&Mode> {
        let default = self.modes.iter().find(|mode| !mode.is_local).map(|mode| mode.name.as_str());
        let mode = text::choose("mode", name.or(default), &self.modes, |mode| &mode.name)?;
        if mode.is_local {
            return Err(Problem::invalid(format!(
                "mode `{}` is local: it runs inside the client",
                mode.name
            )));
        }
        Ok(mode)
    }
}

fn plain_queue(mode: &Mode) -> Queue {
    let mut letters = mode.name.chars();
    let name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    Queue { id: mode.name.clone(), name, mode: mode.name.clone(), ..Queue::default() }
}
