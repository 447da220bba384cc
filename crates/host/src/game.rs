//! A game that a host can run, with its types hidden.

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Game, Schema, Setup, Terms};
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::hosting::MatchOrder;
use matchlock_room::Room;

type MakeRoom = dyn Fn(Terms, Duration) -> Box<dyn Room> + Send + Sync;

/// One game with one version of its content.
#[derive(Clone)]
pub struct HostedGame {
    name: &'static str,
    content: ContentId,
    pub(crate) packed: Arc<[u8]>,
    pub(crate) tick_rate: u32,
    /// Takes the match's terms and the time of its tick zero.
    pub(crate) make_room: Arc<MakeRoom>,
}

impl HostedGame {
    pub fn new<G: Game>(schema: Arc<Schema>, content: Arc<G::Content>, packed: &[u8]) -> Self {
        let id = ContentId::of(packed);
        Self {
            name: G::NAME,
            content: id.clone(),
            packed: packed.into(),
            tick_rate: G::TICK_RATE,
            make_room: Arc::new(move |terms, origin| {
                let setup = Setup::<G>::new(content.clone(), terms);
                matchlock_room::open(schema.clone(), setup, id.clone(), origin)
            }),
        }
    }

    pub(crate) fn fills(&self, order: &MatchOrder) -> bool {
        self.name == order.game && self.content == order.content
    }
}
