//! A game that a host can run, with its types hidden.

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Game, Problems, Schema, Setup, Terms};
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::hosting::{HostError, MatchOrder};
use matchlock_room::Room;

type MakeRoom = dyn Fn(Terms, Duration) -> Box<dyn Room> + Send + Sync;
type Unpack = dyn Fn(&[u8]) -> Result<HostedGame, String> + Send + Sync;

/// One game with one version of its content.
#[derive(Clone)]
pub struct HostedGame {
    name: &'static str,
    content: ContentId,
    pub(crate) packed: Arc<[u8]>,
    pub(crate) tick_rate: u32,
    /// Takes the match's terms and the time of its tick zero.
    pub(crate) make_room: Arc<MakeRoom>,
    /// Gives the same game with other content.
    unpack: Arc<Unpack>,
}

impl HostedGame {
    pub fn new<G: Game>(schema: Arc<Schema>, content: Arc<G::Content>, packed: &[u8]) -> Self {
        let (id, same_schema) = (ContentId::of(packed), schema.clone());
        Self {
            name: G::NAME,
            content: id.clone(),
            packed: packed.into(),
            tick_rate: G::TICK_RATE,
            make_room: Arc::new(move |terms, origin| {
                let setup = Setup::<G>::new(content.clone(), terms);
                matchlock_room::open(schema.clone(), setup, id.clone(), origin)
            }),
            unpack: Arc::new(move |packed| Self::unpack::<G>(same_schema.clone(), packed)),
        }
    }

    /// The check also derives what the rules would otherwise derive during a tick.
    fn unpack<G: Game>(schema: Arc<Schema>, packed: &[u8]) -> Result<Self, String> {
        let content = rmp_serde::from_slice(packed).map_err(|cause| cause.to_string())?;
        let mut problems = Problems::default();
        G::check(&content, &mut problems);
        if let Some(problem) = problems.iter().next() {
            return Err(format!("`{}` {}", problem.path, problem.cause));
        }
        Ok(Self::new::<G>(schema, Arc::new(content), packed))
    }

    pub(crate) fn fits(&self, order: &MatchOrder) -> bool {
        self.name == order.game && self.content == order.content
    }

    pub(crate) fn fills(&self, order: &MatchOrder) -> bool {
        self.fits(order) || self.name == order.game && order.tuned.is_some()
    }

    /// The game with the content of an order that it [fills](Self::fills). It runs the game's code, and may be slow.
    pub(crate) fn tuned_for(self, order: &MatchOrder) -> Result<Self, HostError> {
        let Some(packed) = order.tuned.as_ref().filter(|_| !self.fits(order)) else { return Ok(self) };
        let tuned = if ContentId::of(packed) == order.content {
            (self.unpack)(packed)
        } else {
            Err(format!("its hash is not {}", order.content))
        };
        tuned.map_err(|cause| {
            tracing::error!(match_id = %order.id, cause, "a match's own content is refused");
            HostError::UnknownGame
        })
    }
}
