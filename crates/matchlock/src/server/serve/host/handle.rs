//! How the rest of a process sees its host, and tells it to leave.

use std::sync::Arc;

use matchlock_host::Host;
use matchlock_protocol::hosting::Hosting;
use tokio::sync::watch;

#[derive(Clone)]
pub struct Handle {
    pub(super) host: Arc<Host>,
    state: watch::Sender<State>,
}

/// A host only moves down this list.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    #[default]
    Serving,
    Draining,
    Stopping,
}

#[derive(Default)]
struct State {
    stage: Stage,
    /// Once it has registered.
    standing: Option<Standing>,
}

/// What came of a remote host's last heartbeat.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub is_heard: bool,
    /// The matches that it has been given, and has yet to open.
    pub awaited: u32,
    /// Whether it drains, and has no other match to expect.
    pub is_released: bool,
}

impl Handle {
    pub(super) fn new(host: Arc<Host>) -> Self {
        Self { host, state: watch::Sender::default() }
    }

    /// It takes no new match, and ends once it has delivered the results and replays of those that it has.
    pub fn drain(&self) {
        if self.move_on(Stage::Draining) {
            tracing::info!("the host is draining");
        }
    }

    /// It ends its matches at once.
    pub fn stop(&self) {
        self.move_on(Stage::Stopping);
    }

    pub fn is_draining(&self) -> bool {
        self.state.borrow().stage > Stage::Serving
    }

    pub fn is_registered(&self) -> bool {
        self.standing().is_some()
    }

    /// Whether each of its tick threads answers.
    pub async fn is_healthy(&self) -> bool {
        self.host.load().await.is_ok()
    }

    /// Those that run, that it has been given, or whose results it has yet to deliver.
    pub async fn matches(&self) -> u32 {
        let awaited = self.standing().filter(|_| !self.is_stopping()).map_or(0, |it| it.awaited);
        self.host.matches().await.map_or(0, |matches| matches.len() as u32) + awaited
    }

    pub fn capacity(&self) -> u32 {
        self.host.capacity()
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.state.borrow().stage == Stage::Stopping
    }

    pub(super) fn is_heard(&self) -> bool {
        self.standing().is_some_and(|it| it.is_heard)
    }

    pub(super) fn may_get_matches(&self) -> bool {
        self.standing().is_some_and(|it| !it.is_released)
    }

    pub(super) fn note(&self, standing: Standing) {
        self.state.send_modify(|state| state.standing = Some(standing));
    }

    pub(super) async fn reached(&self, stage: Stage) {
        let _ = self.state.subscribe().wait_for(|state| state.stage >= stage).await;
    }

    fn standing(&self) -> Option<Standing> {
        self.state.borrow().standing
    }

    /// Returns whether it had yet to get there.
    fn move_on(&self, stage: Stage) -> bool {
        self.host.drain();
        self.state.send_if_modified(|state| {
            let before = state.stage;
            state.stage = before.max(stage);
            before < stage
        })
    }
}
